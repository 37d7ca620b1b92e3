#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"

namespace hq {

PlanPtr factor_ors(const PlanPtr& plan, Optimization&) {
  return rewrite_plan(plan, [](const PlanPtr& node) { return change_conditions(node, factor_common_terms); });
}

}  // namespace hq
