#include "actors/compiler/analyzer/printed_result.hpp"

#include <algorithm>
#include <utility>

#include "actors/compiler/analyzer/ddl/field_names.hpp"
#include "core/ascii.hpp"
#include "core/functions/decimal_constants.hpp"

namespace hq {
namespace {

bool is_plain_read(const Plan& plan) {
  if (plan.as<Select>() || plan.as<Filter>() || plan.as<Limit>() || plan.as<LateralView>()) {
    return is_plain_read(*plan.inputs[0]);
  }
  return plan.as<TableScan>() || plan.as<Values>();
}

/// What computes a column of a plain read; null for one that is read or generated.
ExprPtr origin_of(ColumnId column, const Plan& plan) {
  if (const auto* select = plan.as<Select>()) {
    const auto found = std::ranges::find(select->projections, column,
                                         [](const Projection& projection) { return projection.column.id; });
    if (found == select->projections.end()) {
      return nullptr;
    }
    return found->expr->is_column() ? origin_of(found->expr->column, *plan.inputs[0]) : found->expr;
  }
  return plan.inputs.empty() ? nullptr : origin_of(column, *plan.inputs[0]);
}

/// Null if the column stays as it is.
ExprPtr narrowed_constant(const Column& column, const Plan& query) {
  const ExprPtr origin = origin_of(column.id, query);
  const ExprPtr narrowed = origin ? with_own_digits(origin) : nullptr;
  return narrowed == origin ? nullptr : narrowed;
}

/// Null if the column stays as it is.
ExprPtr lower_case_form(const Column& column, const Analysis& analysis) {
  const Type type = with_lower_case_fields(column.type);
  return type == column.type ? nullptr : analysis.cast(make_column(column), type);
}

}  // namespace

PlanPtr as_hive_prints(const PlanPtr& query, Analysis& analysis) {
  const bool fetched = is_plain_read(*query) &&
                       !equals_ignoring_case(analysis.settings().text("hive.fetch.task.conversion"), "none");
  Select select;
  bool changed = false;
  for (const Column& column : query->columns) {
    const ExprPtr form = fetched ? narrowed_constant(column, *query) : lower_case_form(column, analysis);
    changed |= form != nullptr;
    select.projections.push_back(form ? analysis.project(form, column.name)
                                      : Projection{column, make_column(column)});
  }
  return changed ? make_plan(std::move(select), {query}) : query;
}

}  // namespace hq
