#include "actors/compiler/optimizer/expressions/simplify.hpp"
#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"

namespace hq {

PlanPtr simplify_expressions(const PlanPtr& plan, Optimization& optimization) {
  const auto simplified = [&](const ExprPtr& expr) { return simplify(expr, optimization.context()); };
  return rewrite_plan(plan, [&](const PlanPtr& node) {
    return change_conditions(change_expressions(node, simplified), normalize);
  });
}

}  // namespace hq
