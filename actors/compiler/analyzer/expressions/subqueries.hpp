#pragma once

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"

namespace hq {

/// Plans an `ast::Subquery` as a join, and returns the column that will hold its value.
ExprPtr bind_subquery(const ast::Expression& expression, const ExpressionBinder& binder);

}  // namespace hq
