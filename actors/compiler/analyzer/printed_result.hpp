#pragma once

#include "actors/compiler/analyzer/analysis.hpp"

namespace hq {

/// Where Hive fetches a result with no job, a decimal constant prints with its own digits: 1.5, not 1.50.
/// After a job, the fields of structs print in lower case. Gives the query whose columns have such types.
PlanPtr as_hive_prints(const PlanPtr& query, Analysis& analysis);

}  // namespace hq
