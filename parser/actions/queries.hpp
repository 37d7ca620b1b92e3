#pragma once

#include <cstddef>
#include <vector>

#include "parser/actions/context.hpp"
#include "parser/actions/expressions.hpp"
#include "parser/actions/sources.hpp"
#include "parser/ast/dml.hpp"
#include "parser/ast/query.hpp"
#include "parser/lexer.hpp"

// The grammar's actions for queries and inserts. Each uses up the held values that it is given.
namespace hq::syntax {

using HeldQuery = Held<ast::Query>;

struct SetOperator {
  ast::SetOperation::Kind kind;
  bool all;
};

struct Direction {
  bool descending;
  bool nulls_first;
};
inline constexpr Direction ascending{false, true};

ast::SortKey sort_key(ast::ExpressionPtr expression, Direction direction);
ast::SortKeys ascending_keys(const ast::Expressions& expressions);
/// Keys that may stand in parentheses as a whole.
ast::SortKeys sort_key_list(const Context& c, Held<ast::SortKeys> keys);

/// What is malformed in a hint is skipped, as a hint never changes a result.
std::vector<ast::Hint> hints_of(const Token& token);

/// A query of only a select list or a transform.
HeldQuery select_head(Context& c, const Token& first, ast::Select select);
HeldQuery transform_head(Context& c, const Token& first, const Token& hint, HeldExpressions inputs,
                         Held<ast::Transform> transform);
/// Completes a head. Of `filters`, only the clauses from WHERE on are read.
HeldQuery select(Context& c, HeldQuery head, HeldSource from, Held<ast::Select> filters);
/// Gives a select what a leading FROM names.
HeldQuery from_first(Context& c, size_t start, HeldSource source, HeldQuery body);

HeldQuery values(Context& c, const Token& first, Held<std::vector<ast::Expressions>> rows);
HeldQuery set_operation(Context& c, HeldQuery left, SetOperator op, HeldQuery right);
/// Joins two queries that hold only closing clauses, from ORDER BY to LIMIT.
HeldQuery more_clauses(HeldQuery clauses, HeldQuery next);
HeldQuery with_clauses(Context& c, HeldQuery query, HeldQuery clauses);
HeldQuery with_common_tables(Context& c, const Token& with, Held<ast::CommonTables> tables, HeldQuery query);

/// The branch gets its `query` and its range.
Held<ast::InsertBranch> insert_branch(Context& c, Held<ast::InsertBranch> target, Held<ast::Names> columns,
                                      HeldQuery query);
ast::Insert multi_insert(HeldSource source, Held<std::vector<ast::InsertBranch>> branches);

}  // namespace hq::syntax
