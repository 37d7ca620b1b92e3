#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"

namespace hq {

PlanPtr single_to_outer_joins(const PlanPtr& plan, Optimization& optimization) {
  return rewrite_plan(plan, [&](const PlanPtr& node) -> PlanPtr {
    const auto* join = node->as<Join>();
    if (join == nullptr || join->kind != JoinKind::single) {
      return nullptr;
    }
    ColumnSet keys;
    for (const JoinKey& key : join_keys_of(*node)) {
      if (key.right->is_column()) {
        keys.insert(key.right->column);
      }
    }
    if (!is_unique_on(*node->inputs[1], keys, optimization.statement().shared)) {
      return nullptr;
    }
    return make_plan(Join{JoinKind::left_outer, join->conditions}, node->inputs);
  });
}

}  // namespace hq
