#pragma once

#include <string>
#include <vector>

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"
#include "actors/compiler/analyzer/inserts/insert_target.hpp"
#include "actors/messages/row_changes.hpp"

// What UPDATE, DELETE and MERGE share.
namespace hq {

/// A scan of the table whose rows a statement changes. Its scope also has the columns that identify a row,
/// under names that no statement can spell.
struct ChangeTarget {
  /// With all partition keys dynamic.
  InsertTarget columns;
  std::string alias;
  Relation rows;

  /// Its column in `scope`, which comes from `rows`: NULL where an outer join has found no row.
  ExprPtr row_in_file(const Scope& scope) const;
};

ChangeTarget scan_change_target(const ast::TableName& name, const ast::Name& alias,
                                const Environment& environment);

/// Hive's insert-only tables take no UPDATE or DELETE.
void check_not_insert_only(const ChangeTarget& target);

/// What becomes of the rows of some plan.
struct RowFate {
  /// A `RowAction`.
  ExprPtr action;
  /// By place among the table's columns; null for one that is not set. Empty if no row is updated.
  std::vector<ExprPtr> values;
  bool deletes = false;
  /// Whether the rows come as the scan gave them, with no join on the way.
  bool in_file_order = false;
};

ExprPtr action_constant(RowAction action);

/// `RowFate::values` for a SET clause.
std::vector<ExprPtr> bind_assignments(std::span<const ast::Assignment> assignments,
                                      const ChangeTarget& target, const ExpressionBinder& binder);

/// The sink that edits the target's files. `rows` have its columns.
PlanPtr plan_change_sink(const Relation& rows, const RowFate& fate, const ChangeTarget& target,
                         Analysis& analysis);

}  // namespace hq
