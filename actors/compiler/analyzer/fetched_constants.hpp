#pragma once

#include "actors/compiler/analyzer/analysis.hpp"

namespace hq {

/// Where Hive fetches a result with no job, a decimal constant prints with its own digits: 1.5, not 1.50.
/// Gives the query whose columns have such types.
PlanPtr narrow_fetched_constants(const PlanPtr& query, Analysis& analysis);

}  // namespace hq
