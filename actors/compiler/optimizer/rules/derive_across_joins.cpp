#include <unordered_map>

#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"
#include "actors/compiler/optimizer/rules/push_predicates.hpp"

namespace hq {
namespace {

/// Generated statements have thousands of conditions on one column, and each join above would copy them all.
constexpr size_t max_facts_per_column = 32;

/// For each column, conditions on it alone that every row meets.
using Facts = std::unordered_map<ColumnId, Conditions>;

/// Returns whether the fact is new, and has found room.
bool add_fact(Facts& facts, ColumnId column, const ExprPtr& fact) {
  Conditions& known = facts[column];
  const bool is_new =
      known.size() < max_facts_per_column &&
      std::ranges::none_of(known, [&](const ExprPtr& other) { return ExprEqual()(other, fact); });
  if (is_new) {
    known.push_back(fact);
  }
  return is_new;
}

void add_facts(Facts& facts, const Conditions& conditions) {
  for (const ExprPtr& condition : conditions) {
    if (const ColumnSet columns = columns_of(*condition); columns.size() == 1 && is_movable(*condition)) {
      add_fact(facts, *columns.begin(), condition);
    }
  }
}

/// What `facts` say of `from`, said of `to`.
Conditions carried_over(const Facts& facts, const Expr& from, const ExprPtr& to) {
  Conditions carried;
  const auto found = from.is_column() ? facts.find(from.column) : facts.end();
  if (found != facts.end() && from.type == to->type) {
    for (const ExprPtr& fact : found->second) {
      carried.push_back(substitute(fact, {{from.column, to}}));
    }
  }
  return carried;
}

/// What `facts` on one side of a join demand of the rows that match on the other.
Conditions across_keys(const Facts& facts, std::span<const JoinKey> keys, bool from_left) {
  Conditions derived;
  for (const JoinKey& key : keys) {
    if (equal_means_identical(key.left->type)) {
      const Conditions carried =
          carried_over(facts, from_left ? *key.left : *key.right, from_left ? key.right : key.left);
      derived.insert(derived.end(), carried.begin(), carried.end());
    }
  }
  return derived;
}

Facts facts_of(const Plan& plan);

Facts facts_of_projections(std::span<const Projection> projections, const Plan& input) {
  const Facts below = facts_of(input);
  Facts facts;
  for (const Projection& projection : projections) {
    if (projection.expr->is_column() && below.contains(projection.expr->column)) {
      add_facts(facts, carried_over(below, *projection.expr, make_column(projection.column)));
    }
  }
  return facts;
}

Facts facts_of_join(const Plan& plan) {
  const JoinKind kind = plan.as<Join>()->kind;
  Facts facts = is_driven_by_left(kind) ? facts_of(*plan.inputs[0]) : Facts();
  if (kind == JoinKind::inner || kind == JoinKind::right_outer) {
    facts.merge(facts_of(*plan.inputs[1]));
  }
  if (kind == JoinKind::inner && !facts.empty()) {
    const std::vector<JoinKey> keys = join_keys_of(plan);
    add_facts(facts, across_keys(facts, keys, true));
    add_facts(facts, across_keys(facts, keys, false));
  }
  return facts;
}

Facts facts_of(const Plan& plan) {
  Facts facts;
  if (const auto* scan = plan.as<TableScan>()) {
    add_facts(facts, scan->filters);
  } else if (const auto* select = plan.as<Select>()) {
    facts = facts_of_projections(select->projections, *plan.inputs.front());
  } else if (const auto* group = plan.as<GroupBy>()) {
    facts = facts_of_projections(group->keys, *plan.inputs.front());
  } else if (plan.as<Join>()) {
    facts = facts_of_join(plan);
  } else if (const auto* filter = plan.as<Filter>()) {
    facts = facts_of(*plan.inputs.front());
    add_facts(facts, filter->conditions);
  } else if (plan.as<Sort>() || plan.as<Limit>() || plan.as<Window>() || plan.as<LateralView>()) {
    facts = facts_of(*plan.inputs.front());
  }
  return facts;
}

/// `side`, filtered by those of `derived` that it is not known to meet.
PlanPtr with_new_facts(const PlanPtr& side, Facts known, Conditions derived,
                       const StatementContext& context) {
  std::erase_if(derived, [&](const ExprPtr& fact) {
    const ColumnSet columns = columns_of(*fact);
    return columns.size() == 1 && !add_fact(known, *columns.begin(), fact);
  });
  return derived.empty() ? side : push_conditions(side, std::move(derived), context);
}

PlanPtr derive_at_join(const PlanPtr& plan, const StatementContext& context) {
  const JoinKind kind = plan->as<Join>()->kind;
  const std::vector<JoinKey> keys = join_keys_of(*plan);
  if (keys.empty()) {
    return plan;
  }
  const Facts left = facts_of(*plan->inputs[0]);
  const Facts right = facts_of(*plan->inputs[1]);
  std::vector<PlanPtr> inputs = plan->inputs;
  if (kind == JoinKind::inner || kind == JoinKind::semi || kind == JoinKind::right_outer) {
    inputs[0] = with_new_facts(inputs[0], left, across_keys(right, keys, false), context);
  }
  if (is_driven_by_left(kind)) {
    inputs[1] = with_new_facts(inputs[1], right, across_keys(left, keys, true), context);
  }
  return with_inputs(plan, std::move(inputs));
}

}  // namespace

PlanPtr derive_across_joins(const PlanPtr& plan, Optimization& optimization) {
  const PlanPtr node = plan->as<Join>() ? derive_at_join(plan, optimization.context()) : plan;
  return change_inputs(node, [&](const PlanPtr& input) { return derive_across_joins(input, optimization); });
}

}  // namespace hq
