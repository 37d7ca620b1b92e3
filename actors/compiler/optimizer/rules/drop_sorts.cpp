#include <algorithm>
#include <array>

#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"

// Scripts rely on the order of a subquery, as for `collect_list`, though SQL promises none. So a Sort stays
// unless no order at all could change what becomes of its rows.
namespace hq {
namespace {

constexpr std::array<std::string_view, 5> orderless_aggregates = {"avg", "count", "max", "min", "sum"};

bool is_orderless(const AggregateCall& call) {
  return std::ranges::find(orderless_aggregates, call.function) != orderless_aggregates.end();
}

/// Whether the order of an input can show, given whether that of the node's output can.
bool observes(const Plan& plan, size_t input, bool observed) {
  if (plan.as<Limit>() || plan.as<Window>() || plan.as<Script>() || !all_movable(expressions_of(plan))) {
    return true;
  }
  if (const auto* group = plan.as<GroupBy>()) {
    return !std::ranges::all_of(group->aggregates, is_orderless);
  }
  const auto* join = plan.as<Join>();
  return observed && !(join && input == 1 && !outputs_right(join->kind));
}

PlanPtr drop(const PlanPtr& plan, bool observed) {
  if (plan->as<Sort>() && !observed) {
    return drop(plan->inputs.front(), false);
  }
  std::vector<PlanPtr> inputs;
  for (size_t i = 0; i < plan->inputs.size(); ++i) {
    inputs.push_back(drop(plan->inputs[i], plan->as<Union>() ? observed : observes(*plan, i, observed)));
  }
  return with_inputs(plan, std::move(inputs));
}

}  // namespace

PlanPtr drop_sorts(const PlanPtr& plan, Optimization&) {
  return drop(plan, true);
}

}  // namespace hq
