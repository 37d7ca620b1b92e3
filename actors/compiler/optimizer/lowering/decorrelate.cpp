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
  const PlanPtr pulled = pull_up_correlation(node, outer, optimization);
  return pulled ? pulled : join_with_domain(node, outer, optimization);
}

}  // namespace

PlanPtr decorrelate(const PlanPtr& plan, Optimization& optimization) {
  return rewrite_plan(plan, [&](const PlanPtr& node) -> PlanPtr {
    const auto* join = node->as<Join>();
    if (join == nullptr || (!join->correlated && join->kind != JoinKind::single)) {
      return nullptr;
    }
    return decorrelate_join(*node, optimization);
  });
}

}  // namespace hq
