#include <algorithm>

#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"

namespace hq {
namespace {

bool is_the_column(const Expr& expr, const Column& column) {
  return expr.is_column() && expr.column == column.id;
}

/// The rows of a mark join that meet `condition`, or null if it does not ask for just the mark.
PlanPtr from_mark_join(const Plan& node, const Expr& condition) {
  const Join& join = *node.as<Join>();
  const bool wants_match = is_the_column(condition, *join.mark);
  // NOT IN stays a mark join, since a NULL on either side must keep a row out.
  const bool wants_none =
      condition.is_call("not") && is_the_column(*condition.arguments.front(), *join.mark) && !join.membership;
  if (!wants_match && !wants_none) {
    return nullptr;
  }
  Join filter{wants_match ? JoinKind::semi : JoinKind::anti, join.conditions};
  if (join.membership) {
    filter.conditions.push_back(join.membership);
  }
  const Projection mark{*join.mark, make_bool(wants_match)};
  return extended(make_plan(std::move(filter), node.inputs), {&mark, 1});
}

/// The rows of a left outer join that meet `condition`, or null if it does not ask for those without a match.
PlanPtr from_outer_join(const Plan& node, const Expr& condition) {
  const Join& join = *node.as<Join>();
  const std::vector<Column>& right = node.inputs[1]->columns;
  if (!condition.is_call("isnull") || !condition.arguments.front()->is_column()) {
    return nullptr;
  }
  const ColumnId tested = condition.arguments.front()->column;
  const auto needs_value = [&](const ExprPtr& term) { return rejects_nulls(*term, {tested}); };
  if (!id_set_of(right).contains(tested) || std::ranges::none_of(join.conditions, needs_value)) {
    return nullptr;
  }
  // The right columns come out as NULLs under their own ids, which the anti join hides.
  std::vector<Projection> nulls;
  for (const Column& column : right) {
    nulls.push_back({column, make_null(column.type)});
  }
  return extended(make_plan(Join{JoinKind::anti, join.conditions}, node.inputs), nulls);
}

PlanPtr absorb_filter(const PlanPtr& node) {
  const auto* filter = node->as<Filter>();
  const auto* join = filter ? node->inputs.front()->as<Join>() : nullptr;
  if (join == nullptr || (join->kind != JoinKind::mark && join->kind != JoinKind::left_outer)) {
    return nullptr;
  }
  const auto convert = join->kind == JoinKind::mark ? from_mark_join : from_outer_join;
  for (const ExprPtr& condition : filter->conditions) {
    if (PlanPtr converted = convert(*node->inputs.front(), *condition)) {
      Conditions others = filter->conditions;
      std::erase(others, condition);
      return filtered(std::move(converted), std::move(others));
    }
  }
  return nullptr;
}

}  // namespace

PlanPtr make_semi_joins(const PlanPtr& plan, Optimization&) {
  return rewrite_plan(plan, absorb_filter);
}

}  // namespace hq
