#pragma once

#include <functional>
#include <string>
#include <vector>

#include "hq/catalog.hpp"
#include "tools/hqd/metastore/calls.hpp"

// Constraints have one call for each kind, apart from their table.
namespace hq::hms {

using TableFinder = std::function<TableDefinition(const std::string& database, const std::string& table)>;

void add_constraint_calls(Dispatcher& calls, const TableFinder& table_named);

/// Those of the kinds that the metastore's version has.
std::vector<ConstraintDefinition> fetch_constraints(Caller& metastore, const TableDefinition& table);

}  // namespace hq::hms
