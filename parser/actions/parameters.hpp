#pragma once

#include <cstdint>

#include "parser/actions/expressions.hpp"

// The grammar's actions for `?`. Each takes the next of the context's values.
namespace hq::syntax {

HeldExpression parameter(Context& c, const Token& marker);
/// For LIMIT and OFFSET.
int64_t count_parameter(Context& c, const Token& marker);
/// The literal within what `parameter` made; null for any other expression.
ast::ExpressionPtr literal_of_parameter(const ast::Expression& expression);

/// After the parse: throws unless each `?` had a value, and each value a `?`.
void check_parameter_count(const Context& c);

}  // namespace hq::syntax
