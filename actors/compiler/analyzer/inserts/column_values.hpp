#pragma once

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"
#include "actors/compiler/analyzer/inserts/insert_target.hpp"

// How the values that a statement gives become those of a table's columns.
namespace hq {

/// Throws unless there are `width` columns to fill.
void check_width(const InsertTarget& target, size_t width);

ExprPtr convert_for_column(const ExprPtr& value, const Field& column, SourceRange range,
                           const Analysis& analysis);

bool is_default_keyword(const ast::Expression& expression);

/// An expression or DEFAULT, in the type of the target's column at `place`.
ExprPtr bind_column_value(const ast::Expression& value, const InsertTarget& target, size_t place,
                          const ExpressionBinder& binder);

/// All of the target's columns, of `values` over `rows`. One that is null takes its default.
PlanPtr select_row(const PlanPtr& rows, std::span<const ExprPtr> values, const InsertTarget& target,
                   Analysis& analysis);

}  // namespace hq
