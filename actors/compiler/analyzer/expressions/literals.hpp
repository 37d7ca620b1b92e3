#pragma once

#include "core/expr.hpp"
#include "core/statement_context.hpp"
#include "parser/ast/expression.hpp"

namespace hq {

/// The typed constant. Throws, at `range`, for text that is no value of the literal's kind.
ExprPtr bind_literal(const ast::Literal& literal, SourceRange range, const StatementContext& context);

}  // namespace hq
