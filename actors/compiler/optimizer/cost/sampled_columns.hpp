#pragma once

#include <map>
#include <set>
#include <string>

#include "actors/messages/statement_plan.hpp"

namespace hq {

/// Places among a table's columns, by its qualified name.
using SampledColumns = std::map<std::string, std::set<size_t>>;

/// The columns whose values bear on how many rows reach a join or, under EXPLAIN, any operator. Sampling a
/// column of a columnar file decodes whole pages, so the others are left alone.
SampledColumns columns_to_sample(const StatementPlan& statement);

}  // namespace hq
