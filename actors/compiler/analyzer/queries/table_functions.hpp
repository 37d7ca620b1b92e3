#pragma once

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"

namespace hq {

bool is_table_function(const ast::Expression& expression, const Environment& environment);

/// Binds a call of a table function. Its columns are named `names`, or without any, by the function.
LateralView bind_table_function(const ast::Expression& expression, const ast::Names& names,
                                const ExpressionBinder& binder);

Relation add_lateral_view(Relation input, const ast::LateralView& view, const Environment& environment);

}  // namespace hq
