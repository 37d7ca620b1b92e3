#include "actors/compiler/analyzer/inserts/column_values.hpp"

#include <fmt/core.h>

#include <utility>

#include "actors/compiler/analyzer/inserts/constraints.hpp"
#include "core/functions/coercion.hpp"

namespace hq {

void check_width(const InsertTarget& target, size_t width) {
  if (width == target.filled.size()) {
    return;
  }
  const bool dynamic = target.columns.size() > target.table().storage.columns.size();
  throw semantic_error(
      ErrorCode::target_column_mismatch,
      fmt::format("Cannot insert into table {}: it takes {} column{}{}, but the query has {}",
                  target.table().qualified_name(), target.filled.size(), target.filled.size() == 1 ? "" : "s",
                  dynamic ? " with its dynamic partition columns" : "", width),
      target.range);
}

ExprPtr convert_for_column(const ExprPtr& value, const Field& column, SourceRange range,
                           const Analysis& analysis) {
  if (value->type != column.type && !can_cast(value->type, column.type)) {
    throw semantic_error(ErrorCode::target_column_mismatch,
                         fmt::format("Cannot insert {} into column '{}', which is {}", value->type.name(),
                                     column.name, column.type.name()),
                         range);
  }
  return analysis.cast(value, column.type, range);
}

bool is_default_keyword(const ast::Expression& expression) {
  const auto* reference = expression.as<ast::ColumnRef>();
  return reference && reference->parts.size() == 1 && reference->parts[0].text == "default";
}

ExprPtr bind_column_value(const ast::Expression& value, const InsertTarget& target, size_t place,
                          const ExpressionBinder& binder) {
  return is_default_keyword(value)
             ? default_value(target, place, binder.analysis())
             : convert_for_column(binder.bind(value), target.columns[place], value.range, binder.analysis());
}

PlanPtr select_row(const PlanPtr& rows, std::span<const ExprPtr> values, const InsertTarget& target,
                   Analysis& analysis) {
  Select select;
  for (size_t i = 0; i < values.size(); ++i) {
    const ExprPtr value = values[i] ? values[i] : default_value(target, i, analysis);
    select.projections.push_back(analysis.project(value, target.columns[i].name));
  }
  return make_plan(std::move(select), {rows});
}

}  // namespace hq
