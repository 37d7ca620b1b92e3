#pragma once

#include "core/expr.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// Folds constants and simplifies logic, keeping the difference between FALSE and NULL.
ExprPtr simplify(const ExprPtr& expr, const StatementContext& context);

/// One step of that, on an expression whose arguments are simplified; null if there is none to take.
ExprPtr simplify_call(const ExprPtr& expr, const StatementContext& context);

}  // namespace hq
