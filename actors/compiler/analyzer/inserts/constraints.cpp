#include "actors/compiler/analyzer/inserts/constraints.hpp"

#include <fmt/core.h>

#include <utility>

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"
#include "parser/parser.hpp"

namespace hq {
namespace {

ExprPtr bind_stored(const Constraint& constraint, const Scope& row, const InsertTarget& target,
                    Analysis& analysis) {
  const Expansion expansion{"constraint " + constraint.name};
  try {
    Block block{stored_text_environment(analysis, expansion, constraint.expression, target.table().database),
                row};
    return ExpressionBinder(block, {.name = "a constraint"}).bind(*parse_expression(constraint.expression));
  } catch (const Error& error) {
    throw error_in(expansion, error, target.range);
  }
}

Scope row_scope(std::span<const ExprPtr> values, const InsertTarget& target, const Analysis& analysis) {
  const Table& table = target.table();
  Scope scope;
  for (size_t i = 0; i < target.columns.size(); ++i) {
    scope.add({table.name, target.columns[i].name, values[i]});
  }
  for (size_t i = 0; i < table.partition_keys.size(); ++i) {
    if (const std::optional<std::string>& value = target.destination.partition[i]) {
      const TableColumn& key = table.partition_keys[i];
      scope.add({table.name, key.name, analysis.cast(make_string(*value), key.type)});
    }
  }
  return scope;
}

}  // namespace

ExprPtr default_value(const InsertTarget& target, size_t place, Analysis& analysis) {
  const Field& column = target.columns[place];
  for (const Constraint& constraint : target.table().constraints) {
    if (constraint.kind == ConstraintKind::default_value && constraint.enabled &&
        constraint.columns.front() == column.name) {
      return analysis.cast(bind_stored(constraint, Scope(), target, analysis), column.type, target.range);
    }
  }
  return make_null(column.type);
}

PlanPtr enforce_constraints(const PlanPtr& rows, const InsertTarget& target, Analysis& analysis) {
  std::vector<ExprPtr> values;
  for (const Column& column : rows->columns) {
    values.push_back(make_column(column));
  }
  return enforce_constraints(rows, values, nullptr, target, analysis);
}

PlanPtr enforce_constraints(const PlanPtr& rows, std::span<const ExprPtr> values, const ExprPtr& is_exempt,
                            const InsertTarget& target, Analysis& analysis) {
  const Table& table = target.table();
  const Scope row = row_scope(values, target, analysis);
  Filter checks;
  const auto enforce = [&](ExprPtr holds, const std::string& rule) {
    if (is_exempt) {
      holds = make_or({is_exempt, holds});
    }
    const ExprPtr message =
        make_string(fmt::format("A row breaks {} of table {}", rule, table.qualified_name()));
    checks.conditions.push_back(analysis.call("enforce_constraint", {std::move(holds), message}));
  };
  for (const Constraint& constraint : table.constraints) {
    if (constraint.enabled && constraint.kind == ConstraintKind::not_null) {
      if (const ScopeColumn* column = row.find("", {constraint.columns.front()})) {
        enforce(analysis.call("isnotnull", {column->value}),
                fmt::format("the NOT NULL constraint on column '{}'", column->name));
      }
    } else if (constraint.enabled && constraint.kind == ConstraintKind::check) {
      // A check that is NULL passes.
      enforce(analysis.call("isnotfalse", {bind_stored(constraint, row, target, analysis)}, target.range),
              fmt::format("the constraint CHECK {}", constraint.expression));
    }
  }
  return checks.conditions.empty() ? rows : make_plan(std::move(checks), {rows});
}

}  // namespace hq
