#include <algorithm>

#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"

namespace hq {
namespace {

bool rejects_missing(const Plan& side, const Conditions& later) {
  const ColumnSet columns = id_set_of(side.columns);
  return std::ranges::any_of(later, [&](const ExprPtr& term) { return rejects_nulls(*term, columns); });
}

JoinKind narrowed_kind(const Plan& node, const Conditions& later) {
  const JoinKind kind = node.as<Join>()->kind;
  const bool is_full = kind == JoinKind::full_outer;
  if (!is_full && kind != JoinKind::left_outer && kind != JoinKind::right_outer) {
    return kind;
  }
  const bool keeps_left =
      (is_full || kind == JoinKind::left_outer) && !rejects_missing(*node.inputs[1], later);
  const bool keeps_right =
      (is_full || kind == JoinKind::right_outer) && !rejects_missing(*node.inputs[0], later);
  if (keeps_left) {
    return keeps_right ? JoinKind::full_outer : JoinKind::left_outer;
  }
  return keeps_right ? JoinKind::right_outer : JoinKind::inner;
}

Conditions both(Conditions first, const Conditions& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// The conditions on a Select's output that say something of its input, in the input's columns.
Conditions below_select(const Select& select, const Conditions& later, const StatementContext& context) {
  const Substitution definitions = later.empty() ? Substitution() : definitions_of(select.projections);
  Conditions below;
  for (const ExprPtr& condition : later) {
    const auto is_defined = [&](ColumnId id) { return definitions.contains(id); };
    if (std::ranges::any_of(columns_of(*condition), is_defined)) {
      if (ExprPtr inlined = inline_columns(condition, definitions, context)) {
        below.push_back(std::move(inlined));
      }
    }
  }
  return below;
}

/// A row of `plan` that makes one of `later` fail has no effect on the result. They may read other columns.
PlanPtr narrow(const PlanPtr& plan, const Conditions& later, const StatementContext& context) {
  if (const auto* join = plan->as<Join>()) {
    Join narrowed = *join;
    const JoinKind kind = narrowed.kind = narrowed_kind(*plan, later);
    const bool left_must_match =
        kind == JoinKind::inner || kind == JoinKind::semi || kind == JoinKind::right_outer;
    const bool right_unchanged = kind == JoinKind::inner || kind == JoinKind::right_outer;
    const Conditions none;
    std::vector<PlanPtr> inputs = {
        narrow(plan->inputs[0],
               both(is_driven_by_left(kind) ? later : none, left_must_match ? join->conditions : none),
               context),
        narrow(plan->inputs[1],
               both(right_unchanged ? later : none, is_driven_by_left(kind) ? join->conditions : none),
               context)};
    return kind == join->kind ? with_inputs(plan, std::move(inputs))
                              : make_plan(std::move(narrowed), std::move(inputs));
  }
  Conditions below;
  if (const auto* filter = plan->as<Filter>()) {
    below = both(later, filter->conditions);
  } else if (const auto* select = plan->as<Select>()) {
    below = below_select(*select, later, context);
  }
  return change_inputs(plan, [&](const PlanPtr& input) { return narrow(input, below, context); });
}

}  // namespace

PlanPtr outer_to_inner_joins(const PlanPtr& plan, Optimization& optimization) {
  return narrow(plan, {}, optimization.context());
}

}  // namespace hq
