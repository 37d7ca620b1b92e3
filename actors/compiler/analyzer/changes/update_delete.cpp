#include "actors/compiler/analyzer/changes/change_statements.hpp"
#include "actors/compiler/analyzer/changes/change_target.hpp"

namespace hq {
namespace {

/// Without assignments, the rows are deleted.
PlanPtr plan_searched_change(const ast::TableName& table, std::span<const ast::Assignment> assignments,
                             const ast::ExpressionPtr& where, const Environment& environment) {
  const ChangeTarget target = scan_change_target(table, {}, environment);
  check_not_insert_only(target);
  Relation rows = target.rows;
  Block block{environment, target.rows.scope};
  ExtraColumns in_where;
  if (where) {
    const ExprPtr condition =
        ExpressionBinder(block, {.name = "WHERE", .extra = &in_where}).bind_condition(*where);
    rows.plan = filter_rows(rows.plan, condition, in_where);
  }
  RowFate fate{.action = action_constant(assignments.empty() ? RowAction::remove : RowAction::update),
               .deletes = assignments.empty()};
  ExtraColumns in_set;
  if (!assignments.empty()) {
    fate.values = bind_assignments(assignments, target, {block, {.name = "SET", .extra = &in_set}});
    rows.plan = in_set.apply(rows.plan);
  }
  fate.in_file_order = in_where.empty() && in_set.empty();
  return plan_change_sink(rows, fate, target, environment.analysis);
}

}  // namespace

std::vector<PlanPtr> analyze_update(const ast::Update& update, const Environment& environment) {
  return {plan_searched_change(update.table, update.assignments, update.where, environment)};
}

std::vector<PlanPtr> analyze_delete(const ast::Delete& removal, const Environment& environment) {
  return {plan_searched_change(removal.table, {}, removal.where, environment)};
}

}  // namespace hq
