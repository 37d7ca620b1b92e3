#pragma once

#include <string>
#include <vector>

#include "hq/catalog.hpp"
#include "metastore_types.h"

// Between the protocol's values and libhq's definitions. A type that hq lacks is an `hq::Error`.
namespace hq::hms {

Database to_wire(const DatabaseDefinition& database);
Table to_wire(const TableDefinition& table);
Partition to_wire(const PartitionDefinition& partition, const TableDefinition& table);
std::vector<Column> to_wire(const std::vector<ColumnDefinition>& columns);

DatabaseDefinition from_wire(const Database& database);
TableDefinition from_wire(const Table& table);
PartitionDefinition from_wire(const Partition& partition);

/// As `EXTERNAL_TABLE`.
std::string kind_name(TableDefinition::Kind kind);

/// The values in `day=1/city=a%2Fb`.
std::vector<std::string> values_in_name(const std::string& partition_name);

/// Hive 3 writes `@catalog#database`, with `!` for an empty name.
std::string without_catalog(const std::string& database);

}  // namespace hq::hms
