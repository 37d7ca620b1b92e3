#pragma once

#include <span>
#include <vector>

#include "actors/compiler/optimizer/optimization.hpp"

namespace hq {

/// A copy of a tree in which every column has a new id, and the output its old order. Columns of queries
/// further out stay as they are.
PlanPtr clone_plan(const PlanPtr& plan, Optimization& optimization);

/// Columns like these, with new ids.
std::vector<Column> clone_columns(std::span<const Column> columns, Optimization& optimization);

}  // namespace hq
