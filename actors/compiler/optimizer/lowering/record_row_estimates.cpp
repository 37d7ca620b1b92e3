#include <cmath>

#include "actors/compiler/optimizer/cost/estimator.hpp"
#include "actors/compiler/optimizer/passes.hpp"

namespace hq {

PlanPtr record_row_estimates(const PlanPtr& plan, Optimization& optimization) {
  Plan node = *plan;
  for (PlanPtr& input : node.inputs) {
    input = record_row_estimates(input, optimization);
  }
  node.rows = std::round(optimization.estimator().estimate(plan).rows);
  if (auto* scan = std::get_if<TableScan>(&node.op)) {
    scan->stored_rows = std::round(optimization.estimator().stored_rows(*scan));
  }
  return std::make_shared<const Plan>(std::move(node));
}

}  // namespace hq
