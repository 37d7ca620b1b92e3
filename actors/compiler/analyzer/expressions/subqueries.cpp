#include "actors/compiler/analyzer/expressions/subqueries.hpp"

#include <fmt/core.h>

#include <limits>
#include <utility>

#include "actors/compiler/analyzer/expressions/unsafe_comparisons.hpp"
#include "actors/compiler/analyzer/queries/query.hpp"
#include "actors/compiler/analyzer/query_error_codes.hpp"

namespace hq {
namespace {

// As in Hive, text that is no number matches nothing, but is no NULL that would make NOT IN unknown. NaN
// stands for it, which no integer or decimal equals, so the comparison can still be a join's key.
void convert_text_for_membership(ExprPtr& text, const Type& other, const Analysis& analysis) {
  if (!text->type.is_text() || text->is_constant() || !other.is_numeric() || other.is_floating()) {
    return;
  }
  const ExprPtr no_number = make_constant(TypeKind::float64, Value(std::numeric_limits<double>::quiet_NaN()));
  const ExprPtr number = analysis.call("coalesce", {analysis.cast(text, TypeKind::float64), no_number});
  text = analysis.call("when", {analysis.call("isnull", {text}), make_null(TypeKind::float64), number});
}

ExprPtr membership(const ast::ExpressionPtr& operand, const Plan& rows, SourceRange range,
                   const ExpressionBinder& binder) {
  const auto* row = operand->as<ast::Call>();
  const bool several = row && row->name == "struct" && rows.columns.size() > 1;
  const std::vector<ExprPtr> values = binder.bind_list(several ? row->arguments : ast::Expressions{operand});
  if (values.size() != rows.columns.size()) {
    throw semantic_error(query_error::invalid_subquery,
                         fmt::format("The number of columns in the subquery of IN must be {}, not {}",
                                     values.size(), rows.columns.size()),
                         range);
  }
  std::vector<ExprPtr> equalities;
  for (size_t i = 0; i < values.size(); ++i) {
    std::vector<ExprPtr> sides = {values[i], make_column(rows.columns[i])};
    check_comparison("=", sides, range, binder.environment());
    convert_text_for_membership(sides[0], sides[1]->type, binder.analysis());
    convert_text_for_membership(sides[1], sides[0]->type, binder.analysis());
    equalities.push_back(binder.analysis().call("=", std::move(sides), range));
  }
  return make_and(std::move(equalities));
}

ExprPtr plan_subquery(const ast::Subquery& subquery, SourceRange range, const ExpressionBinder& binder) {
  Correlation correlation{binder};
  Environment inner = binder.environment();
  inner.outer = &correlation;
  const PlanPtr rows = analyze_query(*subquery.query, inner).plan;

  Join join{.kind = JoinKind::single, .correlated = correlation.used};
  if (subquery.kind != ast::Subquery::Kind::scalar) {
    join.kind = JoinKind::mark;
    join.mark = binder.analysis().new_column(TypeKind::boolean);
    join.membership = subquery.operand ? membership(subquery.operand, *rows, range, binder) : nullptr;
  } else if (rows->columns.size() != 1) {
    throw semantic_error(
        query_error::invalid_subquery,
        fmt::format("A subquery that stands for a value must have one column, not {}", rows->columns.size()),
        range);
  }
  ExprPtr value = make_column(join.mark ? *join.mark : rows->columns.front());
  binder.clause().extra->add_subquery(std::move(join), rows);
  return value;
}

}  // namespace

ExprPtr bind_subquery(const ast::Expression& expression, const ExpressionBinder& binder) {
  if (!binder.clause().extra) {
    throw semantic_error(ErrorCode::unsupported_subquery,
                         fmt::format("A subquery cannot be used in {}", binder.clause().name),
                         expression.range);
  }
  auto& planned = binder.block().subqueries;
  if (const auto known = planned.find(&expression); known != planned.end()) {
    return known->second;
  }
  ExprPtr value = plan_subquery(*expression.as<ast::Subquery>(), expression.range, binder);
  planned.emplace(&expression, value);
  return value;
}

}  // namespace hq
