#pragma once

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"

namespace hq {

/// Resolves an `ast::ColumnRef`: to a column of the input, of the select list or of an outer query, and on to
/// the fields that its remaining parts name.
ExprPtr bind_column_reference(const ast::Expression& expression, const ExpressionBinder& binder);

}  // namespace hq
