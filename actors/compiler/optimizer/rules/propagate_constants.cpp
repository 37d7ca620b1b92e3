#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"

namespace hq {
namespace {

/// Notes the constant that `condition` fixes a column to, and returns whether it is the first to do so.
bool fixes_column(const Expr& condition, Substitution& constants) {
  if (!condition.is_call("=")) {
    return false;
  }
  const bool constant_first = condition.arguments[0]->is_constant();
  const Expr& column = *condition.arguments[constant_first ? 1 : 0];
  const ExprPtr& constant = condition.arguments[constant_first ? 0 : 1];
  return column.is_column() && constant->is_constant() && column.type == constant->type &&
         equal_means_identical(column.type) && constants.emplace(column.column, constant).second;
}

Conditions propagated(Conditions conditions, const StatementContext& context) {
  Substitution constants;
  std::vector<ExprPtr*> others;
  for (ExprPtr& condition : conditions) {
    if (!fixes_column(*condition, constants) && is_movable(*condition)) {
      others.push_back(&condition);
    }
  }
  if (constants.empty()) {
    return conditions;
  }
  for (ExprPtr* condition : others) {
    if (ExprPtr inlined = inline_columns(*condition, constants, context)) {
      *condition = std::move(inlined);
    }
  }
  return normalize(conditions);
}

}  // namespace

PlanPtr propagate_constants(const PlanPtr& plan, Optimization& optimization) {
  return rewrite_plan(plan, [&](const PlanPtr& node) -> PlanPtr {
    // In a join, a constant could take the place of a key.
    if (node->as<Join>()) {
      return nullptr;
    }
    return change_conditions(node,
                             [&](const Conditions& own) { return propagated(own, optimization.context()); });
  });
}

}  // namespace hq
