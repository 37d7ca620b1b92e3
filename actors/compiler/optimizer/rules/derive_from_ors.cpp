#include <algorithm>

#include "actors/compiler/optimizer/expressions/simplify.hpp"
#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/rules/push_predicates.hpp"

namespace hq {
namespace {

/// Collects the sets of output columns such that a condition on one of them alone moves further down.
void collect_targets(const Plan& plan, std::vector<ColumnSet>& targets) {
  if (const auto* group = plan.as<GroupBy>()) {
    ColumnSet& keys = targets.emplace_back();
    for (const Projection& key : group->keys) {
      keys.insert(key.column.id);
    }
  } else if (plan.as<Join>() || plan.as<Filter>()) {
    for (const PlanPtr& input : plan.inputs) {
      collect_targets(*input, targets);
    }
  } else {
    targets.push_back(id_set_of(plan.columns));
  }
}

Conditions with_derived(const Plan& node, Conditions conditions, const StatementContext& context) {
  Conditions ors = conditions;
  std::erase_if(ors, [](const ExprPtr& condition) { return !condition->is_call("or"); });
  if (ors.empty()) {
    return conditions;
  }
  std::vector<ColumnSet> targets;
  collect_targets(node, targets);
  for (const ExprPtr& condition : ors) {
    for (const ColumnSet& target : targets) {
      if (const ExprPtr implied = implied_on(condition, target); implied && implied != condition) {
        conditions.push_back(simplify(implied, context));
      }
    }
  }
  return normalize(conditions);
}

}  // namespace

PlanPtr derive_from_ors(const PlanPtr& plan, Optimization& optimization) {
  const StatementContext& context = optimization.context();
  PlanPtr node = plan;
  if (plan->as<Filter>() || plan->as<Join>()) {
    node = change_conditions(plan, [&](const Conditions& own) { return with_derived(*plan, own, context); });
    node = node == plan ? plan : push_conditions(node, {}, context);
  }
  return change_inputs(node, [&](const PlanPtr& input) { return derive_from_ors(input, optimization); });
}

}  // namespace hq
