#include "actors/compiler/optimizer/rules/push_predicates.hpp"

#include <algorithm>
#include <utility>

#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"

namespace hq {
namespace {

void append(Conditions& to, const Conditions& more) {
  to.insert(to.end(), more.begin(), more.end());
}

/// Removes and returns the conditions that can be computed from `columns` alone. One that reads a column of
/// an outer query thus stays where decorrelation expects it.
Conditions take_those_on(const ColumnSet& columns, Conditions& conditions) {
  Conditions taken;
  Conditions left;
  for (const ExprPtr& condition : conditions) {
    (reads_only(*condition, columns) && is_movable(*condition) ? taken : left).push_back(condition);
  }
  conditions = std::move(left);
  return taken;
}

/// The output columns of an operator by which its input may be filtered instead, and what they are there.
Substitution transparent_columns(const Plan& plan) {
  if (const auto* select = plan.as<Select>()) {
    return definitions_of(select->projections);
  }
  if (const auto* group = plan.as<GroupBy>()) {
    return definitions_of(group->keys);
  }
  Substitution columns;
  if (const auto* window = plan.as<Window>()) {
    for (const ExprPtr& key : window->partition_by) {
      if (key->is_column()) {
        columns.emplace(key->column, key);
      }
    }
  } else if (const auto* expand = plan.as<Expand>()) {
    for (size_t i = 0; i < expand->columns.size(); ++i) {
      const ExprPtr& first = expand->variants.front()[i];
      const auto agrees = [&](const std::vector<ExprPtr>& variant) { return same_expr(*variant[i], *first); };
      if (std::ranges::all_of(expand->variants, agrees)) {
        columns.emplace(expand->columns[i].id, first);
      }
    }
  } else {
    columns = definitions_of(pass_on(plan.inputs.front()->columns));
  }
  return columns;
}

bool stops_conditions(const Plan& plan) {
  const auto* group = plan.as<GroupBy>();
  return plan.inputs.empty() || plan.as<Limit>() || plan.as<Script>() || (group && group->keys.empty());
}

PlanPtr push_through(const PlanPtr& plan, const Conditions& conditions, const StatementContext& context) {
  Conditions above;
  Conditions below;
  if (conditions.empty() || stops_conditions(*plan)) {
    above = conditions;
  } else {
    const Substitution definitions = transparent_columns(*plan);
    const ColumnSet input = id_set_of(plan->inputs.front()->columns);
    for (const ExprPtr& condition : conditions) {
      const bool passes =
          std::ranges::all_of(columns_of(*condition), [&](ColumnId id) { return definitions.contains(id); });
      const ExprPtr inlined = passes ? inline_columns(condition, definitions, context) : nullptr;
      if (inlined && reads_only(*inlined, input)) {
        below.push_back(inlined);
      } else {
        above.push_back(condition);
      }
    }
  }
  const auto push = [&](const PlanPtr& input) { return push_conditions(input, below, context); };
  return filtered(change_inputs(plan, push), std::move(above));
}

PlanPtr push_into_filter(const PlanPtr& plan, const Conditions& conditions, const StatementContext& context) {
  const Conditions& own = plan->as<Filter>()->conditions;
  Conditions staying = normalize(own);
  Conditions moving = take_those_on(id_set_of(plan->inputs.front()->columns), staying);
  append(moving, conditions);
  const PlanPtr result = filtered(push_conditions(plan->inputs.front(), moving, context), std::move(staying));
  const auto* filter = result->as<Filter>();
  return filter && filter->conditions == own && result->inputs == plan->inputs ? plan : result;
}

PlanPtr push_into_join(const PlanPtr& plan, Conditions above, const StatementContext& context) {
  Join join = *plan->as<Join>();
  const JoinKind kind = join.kind;
  const ColumnSet left = id_set_of(plan->inputs[0]->columns);
  const ColumnSet right = id_set_of(plan->inputs[1]->columns);
  if (kind == JoinKind::inner) {
    append(join.conditions, std::exchange(above, {}));
  }
  join.conditions = normalize(join.conditions);

  // A condition above may filter a side that is never filled with NULLs; one of the join's own, a side whose
  // rows come out only when they match.
  Conditions to_left = is_driven_by_left(kind) ? take_those_on(left, above) : Conditions();
  Conditions to_right = kind == JoinKind::right_outer ? take_those_on(right, above) : Conditions();
  if (kind == JoinKind::inner || kind == JoinKind::semi || kind == JoinKind::right_outer) {
    append(to_left, take_those_on(left, join.conditions));
  }
  if (is_driven_by_left(kind)) {
    append(to_right, take_those_on(right, join.conditions));
  }
  std::vector<PlanPtr> inputs = {push_conditions(plan->inputs[0], std::move(to_left), context),
                                 push_conditions(plan->inputs[1], std::move(to_right), context)};
  const bool same = inputs == plan->inputs && join.conditions == plan->as<Join>()->conditions;
  return filtered(same ? plan : make_plan(std::move(join), std::move(inputs)), std::move(above));
}

PlanPtr push_into_union(const PlanPtr& plan, const Conditions& conditions, const StatementContext& context) {
  const Union& all = *plan->as<Union>();
  std::vector<PlanPtr> inputs;
  for (size_t i = 0; i < plan->inputs.size(); ++i) {
    Conditions own;
    if (!conditions.empty()) {
      const Substitution sources = definitions_of(renaming(all.columns, all.sources[i], *plan->inputs[i]));
      for (const ExprPtr& condition : conditions) {
        own.push_back(substitute(condition, sources));
      }
    }
    inputs.push_back(push_conditions(plan->inputs[i], std::move(own), context));
  }
  return with_inputs(plan, std::move(inputs));
}

}  // namespace

PlanPtr push_conditions(const PlanPtr& plan, Conditions conditions, const StatementContext& context) {
  conditions = normalize(conditions);
  if (plan->as<TableScan>()) {
    return change_conditions(plan, [&](Conditions filters) {
      append(filters, conditions);
      return conditions.empty() ? filters : normalize(filters);
    });
  }
  if (plan->as<Filter>()) {
    return push_into_filter(plan, conditions, context);
  }
  if (plan->as<Join>()) {
    return push_into_join(plan, std::move(conditions), context);
  }
  if (plan->as<Union>()) {
    return push_into_union(plan, conditions, context);
  }
  return push_through(plan, conditions, context);
}

PlanPtr push_predicates(const PlanPtr& plan, Optimization& optimization) {
  return push_conditions(plan, {}, optimization.context());
}

}  // namespace hq
