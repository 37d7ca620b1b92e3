#include <algorithm>

#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"

namespace hq {
namespace {

/// A Limit gathers its rows in one task, which is not worth a copy when they are many.
constexpr uint64_t max_copied_limit = 100'000;

PlanPtr limited(const PlanPtr& plan, const Limit& limit) {
  if (plan->as<Select>() && all_movable(expressions_of(*plan))) {
    return with_inputs(plan, {limited(plan->inputs.front(), limit)});
  }
  if (const auto* inner = plan->as<Limit>(); inner != nullptr && inner->offset <= UINT64_MAX - limit.offset) {
    const uint64_t left = inner->count - std::min(inner->count, limit.offset);
    return limited(plan->inputs.front(), {inner->offset + limit.offset, std::min(limit.count, left)});
  }
  PlanPtr input = plan;
  if (limit.offset <= max_copied_limit && limit.count <= max_copied_limit) {
    const Limit enough{0, limit.offset + limit.count};
    const auto* join = plan->as<Join>();
    if (plan->as<Union>()) {
      input = change_inputs(plan, [&](const PlanPtr& branch) { return limited(branch, enough); });
    } else if (join != nullptr && (join->kind == JoinKind::left_outer || join->kind == JoinKind::mark)) {
      input = with_inputs(plan, {limited(plan->inputs[0], enough), plan->inputs[1]});
    }
  }
  return make_plan(limit, {input});
}

}  // namespace

PlanPtr push_limits(const PlanPtr& plan, Optimization&) {
  return rewrite_plan(plan, [](const PlanPtr& node) {
    const auto* limit = node->as<Limit>();
    return limit ? limited(node->inputs.front(), *limit) : nullptr;
  });
}

}  // namespace hq
