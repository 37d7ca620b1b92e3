#pragma once

#include <span>

#include "actors/compiler/optimizer/optimization.hpp"

// Lets operators that ran once for each outer row run once for all, keeping apart the rows of different keys.
namespace hq {

/// `op` on `input`, for each value of `keys` on its own, with `keys` among its output. It takes any operator
/// of one input but Limit. A GroupBy makes no row for a key that has none.
PlanPtr apply_per_key(LogicalOperator op, PlanPtr input, std::span<const Column> keys);

/// A Limit node as a filter on `row_number()`, which `apply_per_key` can handle.
PlanPtr limit_as_window(const Plan& limit, Optimization& optimization);

}  // namespace hq
