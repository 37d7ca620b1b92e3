#pragma once

#include <span>
#include <vector>

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/query.hpp"

namespace hq {

/// VALUES as a query, with the columns `col1`, `col2` and so on.
Relation analyze_values(const ast::Values& values, const Environment& environment);

/// The number of values in each row. Throws if the rows differ.
size_t row_width(const ast::Values& values);

/// A Values plan. `columns` holds each column's expressions, which read no column and have one type.
PlanPtr constant_rows(std::span<const std::vector<ExprPtr>> columns, size_t rows, Analysis& analysis);
PlanPtr single_row(std::span<const ExprPtr> row, Analysis& analysis);

}  // namespace hq
