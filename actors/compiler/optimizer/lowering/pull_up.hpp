#pragma once

#include "actors/compiler/optimizer/optimization.hpp"

namespace hq {

/// Decorrelates a Join node by moving the conditions that read `outer`, which are columns of its left side,
/// up into the join. Null if they cannot move that far.
PlanPtr pull_up_correlation(const Plan& join, const ColumnSet& outer, Optimization& optimization);

}  // namespace hq
