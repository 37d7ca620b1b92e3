#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parser/actions/context.hpp"
#include "parser/actions/expressions.hpp"
#include "parser/ast/alter.hpp"
#include "parser/ast/ddl.hpp"
#include "parser/lexer.hpp"

// The grammar's actions for DDL. Each uses up the held values that it is given.
namespace hq::syntax {

/// What stands in the parentheses of CREATE TABLE, or a part of it.
struct TableElements {
  ast::ColumnDefinitions columns;
  ast::Constraints constraints;
};
using HeldElements = Held<TableElements>;

/// ENABLE, NOVALIDATE and their like.
struct ConstraintOption {
  std::optional<bool> ast::Constraint::* member;
  bool value;
};

HeldElements merged(HeldElements elements, HeldElements more);
/// Adds a constraint to the one column in `column`, or with `{}`, makes it an element of its own.
HeldElements with_constraint(Context& c, HeldElements column, const Token& name,
                             Held<ast::Constraint> constraint);
/// Applies to the last constraint.
void set_option(Context& c, TableElements& elements, ConstraintOption option);
Held<ast::Constraint> constraint(Context& c, const Token& first, ast::Constraint::Kind kind,
                                 Held<ast::Names> columns = {}, HeldExpression expression = {});
Held<ast::Constraint> foreign_key(Context& c, const Token& first, Held<ast::Names> columns,
                                  Held<ast::TableName> table, Held<ast::Names> referenced);

/// Throws if the clause that begins with `first` was given before.
void require_once(bool given_before, const Token& first);

template <class T>
void set_once(std::optional<T>& clause, const Token& first, T value) {
  require_once(clause.has_value(), first);
  clause = std::move(value);
}

void set_partition_columns(ast::CreateTable& table, const Token& first, HeldElements elements);
void set_stored_as_directories(ast::CreateTable& table, const Token& first);
/// The texts of `1` or `(1, 'a')`.
std::vector<std::string> skewed_key(const Context& c, const ast::ExpressionPtr& key);
Held<ast::Skew> skew(Context& c, Held<ast::Names> columns, HeldExpressions keys);

/// Throws for a comparison other than `=`, which only DROP PARTITION allows.
Held<ast::PartitionSpec> exact_partition(Held<ast::PartitionSpec> spec);

ast::alter::ChangeColumn change_column(const Token& old_name, HeldElements column, bool first,
                                       const Token& after, bool cascade);
ast::alter::AddColumns add_columns(HeldElements elements, bool replace, bool cascade);

}  // namespace hq::syntax
