#pragma once

#include "actors/compiler/optimizer/optimization.hpp"

namespace hq {

/// Decorrelates any Join node, after Neumann and Kemper's "Unnesting Arbitrary Queries". The right side is
/// computed at once for the domain: the distinct values of `outer`, which are columns of the left side.
PlanPtr join_with_domain(const Plan& join, const ColumnSet& outer, Optimization& optimization);

}  // namespace hq
