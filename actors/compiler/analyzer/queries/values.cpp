#include "actors/compiler/analyzer/queries/values.hpp"

#include <fmt/core.h>

#include <utility>

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"
#include "core/functions/coercion.hpp"
#include "core/functions/evaluator.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

std::vector<ExprPtr> bind_column(const ast::Values& values, size_t place, const ExpressionBinder& binder) {
  std::vector<ExprPtr> cells;
  Type type;
  for (const ast::Expressions& row : values.rows) {
    cells.push_back(binder.bind(*row[place]));
    const std::optional<Type> common = common_type(type, cells.back()->type);
    if (!common) {
      throw semantic_error(fmt::format("Column {} of VALUES has both {} and {}", place + 1, type.name(),
                                       cells.back()->type.name()),
                           row[place]->range);
    }
    type = *common;
  }
  for (ExprPtr& cell : cells) {
    cell = binder.analysis().cast(cell, type);
  }
  return cells;
}

}  // namespace

size_t row_width(const ast::Values& values) {
  const size_t width = values.rows.front().size();
  for (const ast::Expressions& row : values.rows) {
    if (row.size() != width) {
      throw semantic_error(
          fmt::format("This row of VALUES has {} values, but the first has {}", row.size(), width),
          row.front()->range);
    }
  }
  return width;
}

Relation analyze_values(const ast::Values& values, const Environment& environment) {
  const Scope no_columns;
  Block block{environment, no_columns};
  block.environment.outer = nullptr;
  const ExpressionBinder binder(block, {.name = "VALUES"});
  std::vector<std::vector<ExprPtr>> columns(row_width(values));
  for (size_t i = 0; i < columns.size(); ++i) {
    columns[i] = bind_column(values, i, binder);
  }
  Relation relation{.plan = constant_rows(columns, values.rows.size(), environment.analysis)};
  for (size_t i = 0; i < columns.size(); ++i) {
    relation.scope.add({"", fmt::format("col{}", i + 1), make_column(relation.plan->columns[i])});
  }
  return relation;
}

PlanPtr constant_rows(std::span<const std::vector<ExprPtr>> columns, size_t rows, Analysis& analysis) {
  Values values{.rows = {.rows = rows}};
  for (const std::vector<ExprPtr>& cells : columns) {
    VectorBuilder builder(cells.front()->type, rows);
    for (const ExprPtr& cell : cells) {
      builder.add_value(cell->is_constant() ? cell->value : evaluate_constant(cell, analysis.context()));
    }
    values.columns.push_back(analysis.new_column(builder.type()));
    values.rows.columns.push_back(builder.finish());
  }
  return make_plan(std::move(values));
}

PlanPtr single_row(std::span<const ExprPtr> row, Analysis& analysis) {
  std::vector<std::vector<ExprPtr>> columns;
  for (const ExprPtr& cell : row) {
    columns.push_back({cell});
  }
  return constant_rows(columns, 1, analysis);
}

}  // namespace hq
