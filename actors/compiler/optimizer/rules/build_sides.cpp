#include "actors/compiler/optimizer/cost/estimator.hpp"
#include "actors/compiler/optimizer/passes.hpp"

namespace hq {
namespace {

/// Roughly the bytes of a side in a hash table.
double table_bytes(const PlanPtr& side, Estimator& estimator) {
  // A row's slot, hash and link. They outweigh its columns, since each row costs a cache miss.
  constexpr size_t row_overhead = 64;
  size_t width = row_overhead;
  for (const Column& column : side->columns) {
    width += slot_width(column.type.storage());
  }
  return estimator.estimate(side).rows * static_cast<double>(width);
}

bool should_build_left(const Plan& node, Estimator& estimator) {
  const JoinKind kind = node.as<Join>()->kind;
  if (kind == JoinKind::mark || kind == JoinKind::single ||
      (estimator.is_small(node.inputs[0]) && estimator.is_small(node.inputs[1]))) {
    return false;
  }
  return table_bytes(node.inputs[0], estimator) < table_bytes(node.inputs[1], estimator);
}

}  // namespace

PlanPtr choose_build_sides(const PlanPtr& plan, Optimization& optimization) {
  std::vector<PlanPtr> inputs;
  for (const PlanPtr& input : plan->inputs) {
    inputs.push_back(choose_build_sides(input, optimization));
  }
  const bool build_left = plan->as<Join>() && should_build_left(*plan, optimization.estimator());
  if (!build_left && inputs == plan->inputs) {
    return plan;
  }
  Plan node{plan->op, std::move(inputs), plan->columns};
  if (build_left) {
    std::get<Join>(node.op).build_left = true;
  }
  return std::make_shared<const Plan>(std::move(node));
}

}  // namespace hq
