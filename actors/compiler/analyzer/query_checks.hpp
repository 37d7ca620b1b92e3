#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/expr.hpp"
#include "core/statement_context.hpp"
#include "parser/parser.hpp"

// What the analysis of DDL asks of the analysis of queries. Each function throws a semantic error, placed in
// the statement's text, for what a query could not use either.
namespace hq {

class Catalog;

struct QueryShape {
  /// Named as the columns of a view or a table are: `key`, `_c1`. Names may repeat.
  std::vector<Field> fields;
  /// `database.name` of each table and view that the query reads, through other views too.
  std::vector<std::string> tables;
  /// Those among them that are temporary.
  std::vector<std::string> temporary_tables;
};

/// Analyses a query without planning to run it. Strict mode does not apply.
QueryShape check_query(const ast::Query& query, const StatementContext& context, Catalog& catalog);

/// Binds an expression over one row: a partition filter, a check, a macro's body, or, with no columns, a
/// constant or a default. The column with id i is `columns[i]`. Aggregates, windows and subqueries are
/// refused. Deterministic calls on constants come back folded; `evaluate_constant` computes the others.
ExprPtr bind_row_expression(const ast::Expression& expression, std::span<const Field> columns,
                            const StatementContext& context, Catalog& catalog);

}  // namespace hq
