#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "parser/actions/context.hpp"
#include "parser/ast/expression.hpp"
#include "parser/lexer.hpp"

// The grammar's actions for expressions. Each uses up the held values that it is given.
namespace hq::syntax {

using HeldExpression = Held<ast::Expression>;
using HeldExpressions = Held<ast::Expressions>;

int height_of(const ast::ExpressionPtr& expression);
int height_of(const ast::Expressions& expressions);
int height_of(const ast::SortKeys& keys);
int height_of(const ast::Window& window);

HeldExpression literal(Context& c, const Token& first, ast::LiteralKind kind, std::string text);
HeldExpression number(Context& c, const Token& token);
HeldExpression continued_string(Context& c, HeldExpression string, const Token& more);
/// `amount unit`, with or without INTERVAL before it.
HeldExpression interval(Context& c, size_t start, HeldExpression amount, std::string_view unit);

HeldExpression column(Context& c, const Token& name);
HeldExpression field(Context& c, HeldExpression operand, const Token& name);
HeldExpression star(Context& c, HeldExpression qualifier, const Token& token);

HeldExpression call(Context& c, size_t start, std::string_view name, ast::Expressions arguments);
HeldExpression prefix(Context& c, const Token& token, std::string_view name, HeldExpression operand);
HeldExpression postfix(Context& c, HeldExpression operand, std::string_view name);
HeldExpression infix(Context& c, HeldExpression left, std::string_view name, HeldExpression right);
/// As `infix`, but adds to `left` if that is the same call already.
HeldExpression chain(Context& c, HeldExpression left, std::string_view name, HeldExpression right);
/// A call of `first` and then `rest`.
HeldExpression call_on(Context& c, HeldExpression first, std::string_view name, ast::Expressions rest);
HeldExpression negated_if(Context& c, bool negate, HeldExpression operand);

/// `name(arguments)`, where `name` was read as a column.
HeldExpression function_call(Context& c, HeldExpression name, bool distinct, HeldExpressions arguments);
/// `extract(unit FROM value)` and `substring(value FROM start [FOR length])`.
HeldExpression call_with_from(Context& c, HeldExpression name, HeldExpression first, ast::Expressions rest);
/// `floor(value TO unit)`.
HeldExpression call_with_to(Context& c, HeldExpression name, HeldExpression value, const Token& unit);
HeldExpression over(Context& c, HeldExpression function, Held<ast::Window> window);

HeldExpression case_of(Context& c, const Token& first, HeldExpression value, HeldExpressions branches,
                       HeldExpression otherwise);
HeldExpression cast(Context& c, const Token& first, HeldExpression operand, Type type);
HeldExpression subquery(Context& c, size_t start, ast::Subquery::Kind kind, HeldExpression operand,
                        Held<ast::Query> query);

/// `(a)` is `a`, and `(a, b)` is a struct.
HeldExpression parenthesized(Context& c, const Token& open, HeldExpression inner);
HeldExpression parenthesized(Context& c, const Token& open, HeldExpressions first, HeldExpression last);
/// The items of `(a, b)`, or else the expression alone.
ast::Expressions tuple_items(const Context& c, const ast::ExpressionPtr& expression);
/// A list of keys, which may stand in parentheses as a whole.
ast::Expressions key_list(const Context& c, HeldExpressions keys);

/// A literal, with a minus sign moved into its text. Throws for what is not a constant.
ast::ExpressionPtr constant(ast::ExpressionPtr expression);

}  // namespace hq::syntax
