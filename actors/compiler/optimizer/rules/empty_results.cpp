#include <algorithm>

#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

bool is_empty(const PlanPtr& plan) {
  const auto* values = plan->as<Values>();
  return values != nullptr && values->rows.rows == 0;
}

bool never_hold(const Conditions& conditions) {
  return std::ranges::any_of(conditions, [](const ExprPtr& term) { return is_never_true(*term); });
}

bool join_gives_no_rows(const Plan& plan) {
  const Join& join = *plan.as<Join>();
  const bool no_left = is_empty(plan.inputs[0]);
  const bool no_right = is_empty(plan.inputs[1]);
  switch (join.kind) {
    case JoinKind::inner:
    case JoinKind::semi:
      return no_left || no_right || never_hold(join.conditions);
    case JoinKind::right_outer:
      return no_right;
    case JoinKind::full_outer:
      return no_left && no_right;
    default:
      return no_left;
  }
}

bool gives_no_rows(const Plan& plan) {
  if (const auto* scan = plan.as<TableScan>()) {
    return never_hold(scan->filters);
  }
  if (plan.as<Join>()) {
    return join_gives_no_rows(plan);
  }
  const auto* filter = plan.as<Filter>();
  const auto* limit = plan.as<Limit>();
  if ((filter && never_hold(filter->conditions)) || (limit && limit->count == 0)) {
    return true;
  }
  const auto* group = plan.as<GroupBy>();
  const bool acts_without_input = plan.as<Script>() || plan.as<FileSink>() || (group && group->keys.empty());
  return !acts_without_input && !plan.inputs.empty() && std::ranges::all_of(plan.inputs, is_empty);
}

PlanPtr make_empty(const std::vector<Column>& columns) {
  Values values{columns};
  for (const Column& column : columns) {
    values.rows.columns.push_back(VectorBuilder(column.type).finish());
  }
  return make_plan(std::move(values));
}

PlanPtr without_empty_branches(const Plan& plan) {
  const Union& all = *plan.as<Union>();
  Union rest{all.columns};
  std::vector<PlanPtr> inputs;
  for (size_t i = 0; i < plan.inputs.size(); ++i) {
    if (!is_empty(plan.inputs[i])) {
      rest.sources.push_back(all.sources[i]);
      inputs.push_back(plan.inputs[i]);
    }
  }
  if (inputs.size() == 1) {
    return make_plan(Select{renaming(rest.columns, rest.sources.front(), *inputs.front())}, inputs);
  }
  return make_plan(std::move(rest), std::move(inputs));
}

}  // namespace

PlanPtr propagate_empty_results(const PlanPtr& plan, Optimization&) {
  return rewrite_plan(plan, [](const PlanPtr& node) -> PlanPtr {
    if (gives_no_rows(*node)) {
      return make_empty(node->columns);
    }
    if (node->as<Union>() && std::ranges::any_of(node->inputs, is_empty)) {
      return without_empty_branches(*node);
    }
    const auto* join = node->as<Join>();
    return join && join->kind == JoinKind::anti && is_empty(node->inputs[1]) ? node->inputs[0] : nullptr;
  });
}

}  // namespace hq
