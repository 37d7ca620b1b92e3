#pragma once

#include <cstddef>

#include "parser/actions/context.hpp"
#include "parser/actions/expressions.hpp"
#include "parser/ast/query.hpp"
#include "parser/lexer.hpp"

// The grammar's actions for FROM. Each uses up the held values that it is given.
namespace hq::syntax {

using HeldSource = Held<ast::TableRef>;

/// `name` or `database.name`; the first is `{}` if left out.
Held<ast::TableName> table_name(Context& c, const Token& database, const Token& name);

HeldSource named_table(Context& c, Held<ast::TableName> name, Held<ast::Properties> properties,
                       Held<ast::TableSample> sample, const Token& alias);
HeldSource derived_table(Context& c, size_t start, Held<ast::Query> query, const Token& alias,
                         Held<ast::Names> columns);
HeldSource joined(Context& c, HeldSource left, ast::JoinKind kind, HeldSource right, HeldExpression condition,
                  Held<ast::Names> using_columns);

/// A lateral view that still lacks its input.
HeldSource lateral_view(Context& c, const Token& first, bool outer, HeldExpression function,
                        const Token& alias, Held<ast::Names> columns);
/// The table function that yields the rows of `LATERAL TABLE(VALUES ...)`.
HeldExpression inline_rows(Context& c, const Token& first, Held<ast::Query> values);
/// `views`, a stack of lateral views with nothing at its bottom, put on top of `input`.
ast::TableRef stacked_on(ast::TableRefPtr input, const ast::TableRef& views);

Held<ast::TableSample> bucket_sample(Context& c, const Token& bucket, const Token& count, HeldExpressions on);
Held<ast::TableSample> percent_sample(Context& c, const Token& percent);
Held<ast::TableSample> rows_sample(Context& c, const Token& rows);
/// `100M`, which reads as a name.
Held<ast::TableSample> bytes_sample(Context& c, const Token& size);

}  // namespace hq::syntax
