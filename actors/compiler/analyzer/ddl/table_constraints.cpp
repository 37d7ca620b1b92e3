#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/compiler/analyzer/query_checks.hpp"
#include "actors/messages/catalog_requests.hpp"
#include "actors/messages/table_parts.hpp"
#include "core/functions/calls.hpp"
#include "core/functions/coercion.hpp"

namespace hq {
namespace {

using ClauseKind = ast::Constraint::Kind;

struct KindOfConstraint {
  ClauseKind clause;
  ConstraintKind kind;
  /// Starts the name of a constraint that was given none.
  std::string_view prefix;
  /// Whether an insert can act on it.
  bool enforceable;
};

constexpr KindOfConstraint constraint_kinds[] = {
    {ClauseKind::primary_key, ConstraintKind::primary_key, "pk", false},
    {ClauseKind::unique, ConstraintKind::unique, "uk", false},
    {ClauseKind::foreign_key, ConstraintKind::foreign_key, "fk", false},
    {ClauseKind::not_null, ConstraintKind::not_null, "nn", true},
    {ClauseKind::default_value, ConstraintKind::default_value, "dc", true},
    {ClauseKind::check, ConstraintKind::check, "ch", true},
};

Error constraint_error(std::string message, Position position = {}) {
  return semantic_error(ddl_error::invalid_constraint, std::move(message), position);
}

std::vector<std::string> constrained_columns(const ast::Names& names, const Table& table) {
  const std::vector<TableColumn> columns = all_columns(table);
  std::vector<std::string> found;
  for (const ast::Name& name : names) {
    if (std::ranges::count(found, name.text) > 0) {
      throw constraint_error(fmt::format("The constraint names column {} twice", name.text), name.range);
    }
    found.push_back(columns[place_of_column(columns, name)].name);
  }
  return found;
}

Type type_of_column(const Table& table, const std::string& name) {
  const std::vector<TableColumn> columns = all_columns(table);
  return columns[place_of_column(columns, {name})].type;
}

void check_default(const ast::Expression& expression, const Type& type, const DdlAnalysis& analysis) {
  const ExprPtr value = bind_row_expression(expression, {}, analysis.context, analysis.catalog);
  const bool same_family =
      (type.is_text() && value->type.is_text()) ||
      (type.is_numeric() && value->type.is_numeric() && converts_implicitly(value->type, type));
  if (!type.is_primitive() || !(value->type == type || value->type.is(TypeKind::null) || same_family)) {
    throw constraint_error(fmt::format("A default of type {} does not fit a column of type {}",
                                       value->type.name(), type.name()));
  }
  if (!is_deterministic(*value)) {
    throw constraint_error(
        "A default must be a constant, current_user(), current_date() or current_timestamp()");
  }
}

void check_condition(const ast::Expression& expression, const Table& table, const DdlAnalysis& analysis) {
  std::vector<Field> row;
  for (const TableColumn& column : all_columns(table)) {
    row.push_back({column.name, column.type});
  }
  const ExprPtr condition = bind_row_expression(expression, row, analysis.context, analysis.catalog);
  if (!condition->type.is(TypeKind::boolean)) {
    throw constraint_error(fmt::format("A CHECK must be boolean, not {}", condition->type.name()));
  }
}

void check_expression(const Constraint& constraint, const ast::Expression& expression, const Table& table,
                      const DdlAnalysis& analysis) {
  if (constraint.kind == ConstraintKind::check) {
    check_condition(expression, table, analysis);
  } else {
    check_default(expression, type_of_column(table, constraint.columns.front()), analysis);
  }
}

void resolve_parent(const ast::Constraint& clause, Constraint& key, const Table& table,
                    const DdlAnalysis& analysis) {
  const auto refuse = [](const std::string& message) {
    throw semantic_error(ddl_error::invalid_foreign_key, message);
  };
  const ast::TableName& name = clause.referenced_table;
  const bool is_self = name.name == table.name &&
                       (name.database.empty() ? analysis.context.database : name.database) == table.database;
  const Table parent = is_self ? table : *analysis.table(name);
  key.parent_table = parent.qualified_name();
  key.parent_columns = constrained_columns(clause.referenced_columns, parent);
  if (key.columns.size() != key.parent_columns.size()) {
    refuse("A foreign key must have as many columns as it refers to");
  }
  const bool has_key = std::ranges::any_of(parent.constraints, [&](const Constraint& candidate) {
    return (candidate.kind == ConstraintKind::primary_key || candidate.kind == ConstraintKind::unique) &&
           std::ranges::is_permutation(candidate.columns, key.parent_columns);
  });
  if (!has_key || parent.temporary) {
    refuse(fmt::format("{} is not a permanent table with such a primary or unique key", key.parent_table));
  }
  for (size_t i = 0; i < key.columns.size(); ++i) {
    if (is_self && key.columns[i] == key.parent_columns[i]) {
      refuse(fmt::format("Column {} cannot refer to itself", key.columns[i]));
    }
    if (!(type_of_column(table, key.columns[i]) == type_of_column(parent, key.parent_columns[i]))) {
      refuse(fmt::format("Column {} has another type than {}, which it refers to", key.columns[i],
                         key.parent_columns[i]));
    }
  }
}

void check_fits_table(const Constraint& constraint, const KindOfConstraint& kind, const Table& table) {
  if (constraint.enabled && !kind.enforceable) {
    throw constraint_error("A primary, unique or foreign key is not enforced; write DISABLE or NOT ENFORCED");
  }
  if (constraint.enabled && table.kind == TableKind::external) {
    throw constraint_error("An external table can have only constraints with DISABLE");
  }
  for (const std::string& column : constraint.columns) {
    if (kind.enforceable && find_column(table.partition_keys, column)) {
      throw constraint_error(
          fmt::format("Partition column {} cannot have NOT NULL, DEFAULT or CHECK", column));
    }
  }
  for (const Constraint& other : table.constraints) {
    if (other.kind == constraint.kind && other.kind == ConstraintKind::primary_key) {
      throw constraint_error(fmt::format("Table {} has a primary key already", table.qualified_name()));
    }
    if (other.kind == constraint.kind && other.kind == ConstraintKind::default_value &&
        other.columns == constraint.columns) {
      throw constraint_error(fmt::format("Column {} has a default already", other.columns.front()));
    }
  }
}

Constraint constraint_of(const ast::Constraint& clause, const KindOfConstraint& kind, const Table& table,
                         const DdlAnalysis& analysis) {
  if (clause.validate.value_or(false)) {
    throw unsupported("VALIDATE");
  }
  Constraint constraint{.kind = kind.kind,
                        .name = clause.name.text,
                        .columns = constrained_columns(clause.columns, table),
                        .enabled = clause.enable.value_or(kind.enforceable),
                        .relied_on = clause.rely.value_or(false)};
  check_fits_table(constraint, kind, table);
  if (clause.expression) {
    check_expression(constraint, *clause.expression, table, analysis);
    constraint.expression = analysis.text(clause.expression->range);
  }
  if (kind.kind == ConstraintKind::foreign_key) {
    resolve_parent(clause, constraint, table, analysis);
  }
  return constraint;
}

/// A constraint's name is unique in its database.
std::set<std::string> constraint_names_in_use(const Table& table, Catalog& catalog) {
  std::vector<TablePtr> tables = catalog.ask({request::Tables{table.database}})->tables;
  std::erase_if(tables, [&](const TablePtr& other) { return other->name == table.name; });
  tables.push_back(std::make_shared<const Table>(table));
  std::set<std::string> names;
  for (const TablePtr& each : tables) {
    for (const Constraint& constraint : each->constraints) {
      names.insert(constraint.name);
    }
  }
  return names;
}

}  // namespace

void add_constraints(const ast::Constraints& clauses, Table& table, const DdlAnalysis& analysis) {
  if (clauses.empty()) {
    return;
  }
  std::set<std::string> names = constraint_names_in_use(table, analysis.catalog);
  // A foreign key may refer to a key of its own table that is written after it.
  ast::Constraints ordered = clauses;
  std::ranges::stable_partition(
      ordered, [](const ast::Constraint& clause) { return clause.kind != ClauseKind::foreign_key; });
  for (const ast::Constraint& clause : ordered) {
    const KindOfConstraint& kind =
        *std::ranges::find(constraint_kinds, clause.kind, &KindOfConstraint::clause);
    try {
      Constraint constraint = constraint_of(clause, kind, table, analysis);
      for (int number = 1; clause.name.empty() && (number == 1 || names.contains(constraint.name));
           ++number) {
        constraint.name = fmt::format("{}_{}_{}", kind.prefix, table.name, number);
      }
      if (!names.insert(constraint.name).second) {
        throw constraint_error("Constraint name already exists: " + constraint.name, clause.name.range);
      }
      table.constraints.push_back(std::move(constraint));
    } catch (const Error& error) {
      throw error.at(clause.range);
    }
  }
}

void check_constraint_expressions(const Table& table, const DdlAnalysis& analysis) {
  for (const Constraint& constraint : table.constraints) {
    try {
      if (!constraint.expression.empty()) {
        check_expression(constraint, *parse_expression(constraint.expression), table, analysis);
      }
    } catch (const Error& error) {
      throw constraint_error(fmt::format("The change would break constraint {}, so drop that first: {}",
                                         constraint.name, error.message()));
    }
  }
}

}  // namespace hq
