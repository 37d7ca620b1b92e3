#include "actors/compiler/optimizer/lowering/domain_join.hpp"
#include "actors/compiler/optimizer/lowering/pull_up.hpp"
#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"

namespace hq {
namespace {

/// As in Hive, a scalar subquery that stands alone is checked for a second row once, whatever rows use it.
/// The join with its value cannot fail then, and so it may move.
PlanPtr check_once(const Plan& join, Optimization& optimization) {
  PlanPtr value = join.inputs[1];
  if (!is_unique_on(*value, {}, optimization.statement().shared)) {
    value = make_plan(Join{JoinKind::single}, {make_single_row(), value});
  }
  return make_plan(Join{JoinKind::left_outer}, {join.inputs[0], value});
}

/// Null if the join needs a domain.
PlanPtr decorrelate_join(const Plan& node, Optimization& optimization) {
  Join join = *node.as<Join>();
  ColumnSet outer = outer_columns(*node.inputs[1]);
  if (outer.empty() && join.kind == JoinKind::single && join.conditions.empty()) {
    return check_once(node, optimization);
  }
  // Columns from further out are constants here, until the join that brings them has its turn.
  const ColumnSet left = id_set_of(node.inputs[0]->columns);
  std::erase_if(outer, [&](ColumnId id) { return !left.contains(id); });
  if (outer.empty()) {
    join.correlated = false;
    return make_plan(std::move(join), node.inputs);
  }
  return pull_up_correlation(node, outer, optimization);
}

/// From the outside in, so that each domain holds only the values that its own subquery reads. From the
/// inside out, a subquery would run for each combination of the values of all queries round it.
PlanPtr join_with_domains(const PlanPtr& plan, Optimization& optimization) {
  const PlanChange further = [&](const PlanPtr& input) { return join_with_domains(input, optimization); };
  const auto* join = plan->as<Join>();
  if (join == nullptr || !join->correlated) {
    return change_inputs(plan, further);
  }
  const PlanPtr node = with_inputs(plan, {further(plan->inputs[0]), plan->inputs[1]});
  const PlanPtr joined = join_with_domain(*node, outer_columns(*node->inputs[1]), optimization);
  return with_inputs(joined, {joined->inputs[0], further(joined->inputs[1])});
}

}  // namespace

PlanPtr decorrelate(const PlanPtr& plan, Optimization& optimization) {
  const PlanPtr pulled = rewrite_plan(plan, [&](const PlanPtr& node) -> PlanPtr {
    const auto* join = node->as<Join>();
    if (join == nullptr || (!join->correlated && join->kind != JoinKind::single)) {
      return nullptr;
    }
    return decorrelate_join(*node, optimization);
  });
  return join_with_domains(pulled, optimization);
}

}  // namespace hq
