#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "actors/compiler/analyzer/changes/change_statements.hpp"
#include "actors/compiler/analyzer/changes/change_target.hpp"
#include "actors/compiler/analyzer/inserts/column_values.hpp"
#include "actors/compiler/analyzer/inserts/constraints.hpp"
#include "actors/compiler/analyzer/inserts/file_sinks.hpp"
#include "actors/compiler/analyzer/sources/from_clause.hpp"
#include "actors/compiler/analyzer/sources/joins.hpp"

namespace hq {
namespace {

using MergeAction = ast::MergeClause::Action;

void check_merge_clauses(std::span<const ast::MergeClause> clauses) {
  for (size_t later = 1; later < clauses.size(); ++later) {
    const ast::MergeClause& before = clauses[later - 1];
    const ast::MergeClause& clause = clauses[later];
    if (std::ranges::count(clauses.first(later), clause.action, &ast::MergeClause::action) > 0) {
      throw semantic_error("MERGE takes at most one each of UPDATE, DELETE and INSERT", clause.range);
    }
    if (before.action == MergeAction::insert) {
      throw semantic_error("WHEN NOT MATCHED must be the last clause of a MERGE", before.range);
    }
    if (clause.action != MergeAction::insert && !before.condition) {
      throw semantic_error("The first of two WHEN MATCHED clauses needs a condition: WHEN MATCHED AND ...",
                           before.range);
    }
  }
}

/// `rows` pairs target and source rows, and may have source rows without a match too.
PlanPtr plan_matched(std::span<const ast::MergeClause> clauses, Relation rows, const ChangeTarget& target,
                     const Environment& environment) {
  check_not_insert_only(target);
  Analysis& analysis = environment.analysis;
  rows.plan = filter_rows(rows.plan, analysis.call("isnotnull", {target.row_in_file(rows.scope)}));
  Block block{environment, rows.scope};
  ExtraColumns in_conditions;
  const ExpressionBinder conditions(block, {.name = "WHEN MATCHED", .extra = &in_conditions});
  ExtraColumns in_set;
  RowFate fate;
  std::vector<ExprPtr> cases;
  for (const ast::MergeClause& clause : clauses) {
    ExprPtr applies = clause.condition ? conditions.bind_condition(*clause.condition) : make_bool(true);
    // As in Hive, a row for which the first condition is NULL is left to neither clause.
    if (!cases.empty()) {
      applies = make_and({analysis.call("not", {cases.front()}), applies});
    }
    const bool updates = clause.action == MergeAction::update;
    cases.insert(cases.end(), {applies, action_constant(updates ? RowAction::update : RowAction::remove)});
    fate.deletes = fate.deletes || !updates;
    if (updates) {
      fate.values = bind_assignments(clause.assignments, target, {block, {.name = "SET", .extra = &in_set}});
    }
  }
  cases.push_back(action_constant(RowAction::keep));

  // The action gets a column, so that a condition such as rand() < 0.5 is computed once a row.
  rows.plan = in_conditions.apply(rows.plan);
  Select select;
  for (const Column& column : rows.plan->columns) {
    select.projections.push_back({column, make_column(column)});
  }
  select.projections.push_back(analysis.project(analysis.call("when", std::move(cases)), "action"));
  fate.action = make_column(select.projections.back().column);
  rows.plan = make_plan(std::move(select), {rows.plan});
  if (!analysis.settings().boolean("hive.merge.cardinality.check")) {
    rows.plan = filter_rows(rows.plan, analysis.call("<>", {fate.action, action_constant(RowAction::keep)}));
  }
  rows.plan = in_set.apply(rows.plan);
  const ExprPtr is_updated = analysis.call("=", {fate.action, action_constant(RowAction::update)});
  for (ExprPtr& value : fate.values) {
    if (value) {
      value = analysis.cast(analysis.call("when", {is_updated, value, make_null(value->type)}), value->type);
    }
  }
  return plan_change_sink(rows, fate, target, analysis);
}

/// The target's columns are all NULL here, so a name that both sides have means the source's.
Scope scope_of_unmatched(const Scope& both, const Scope& source, const std::string& target_alias) {
  Scope scope;
  for (ScopeColumn column : both.columns()) {
    if (column.table == target_alias && source.has_column(column.name)) {
      column.reach = ScopeColumn::Reach::qualified;
    }
    scope.add(std::move(column));
  }
  return scope;
}

PlanPtr plan_unmatched(const ast::MergeClause& clause, const Relation& rows, const Scope& source,
                       const ChangeTarget& target, const Environment& environment) {
  Analysis& analysis = environment.analysis;
  InsertTarget inserted = target.columns;
  inserted.destination.kind = Destination::Kind::merged_rows;
  inserted.range = clause.range;
  list_columns(inserted, clause.columns, analysis.context().warnings);
  check_width(inserted, clause.values.size());

  const Scope scope = scope_of_unmatched(rows.scope, source, target.alias);
  Block block{environment, scope};
  PlanPtr plan = filter_rows(rows.plan, analysis.call("isnull", {target.row_in_file(rows.scope)}));
  if (clause.condition) {
    ExtraColumns extra;
    const ExpressionBinder binder(block, {.name = "WHEN NOT MATCHED", .extra = &extra});
    plan = filter_rows(plan, binder.bind_condition(*clause.condition), extra);
  }
  ExtraColumns extra;
  const ExpressionBinder binder(block, {.name = "VALUES", .extra = &extra});
  std::vector<ExprPtr> values(inserted.columns.size());
  for (size_t i = 0; i < clause.values.size(); ++i) {
    values[inserted.filled[i]] = bind_column_value(*clause.values[i], inserted, inserted.filled[i], binder);
  }
  plan = enforce_constraints(select_row(extra.apply(plan), values, inserted, analysis), inserted, analysis);
  return plan_file_sink(plan, inserted.destination, 1, analysis);
}

}  // namespace

std::vector<PlanPtr> analyze_merge(const ast::Merge& merge, const Environment& environment) {
  check_merge_clauses(merge.clauses);
  Analysis& analysis = environment.analysis;
  const ChangeTarget target = scan_change_target(merge.table, merge.alias, environment);
  const Relation source = analyze_from(*merge.source, environment);
  const bool inserts = merge.clauses.back().action == MergeAction::insert;
  const auto matched = std::span(merge.clauses).first(merge.clauses.size() - (inserts ? 1 : 0));
  const ast::Join join{.kind = inserts ? ast::JoinKind::right_outer : ast::JoinKind::inner,
                       .right = merge.source,
                       .condition = merge.condition};
  const Relation rows = join_relations(target.rows, source, join, environment);
  if (!inserts) {
    return {plan_matched(matched, rows, target, environment)};
  }
  if (matched.empty()) {
    return {plan_unmatched(merge.clauses.back(), rows, source.scope, target, environment)};
  }
  const SharedRelation shared = analysis.share(rows, /*streamed=*/true);
  return {plan_matched(matched, analysis.read(shared), target, environment),
          plan_unmatched(merge.clauses.back(), analysis.read(shared), source.scope, target, environment)};
}

}  // namespace hq
