#include "actors/compiler/analyzer/expressions/subqueries.hpp"

#include <fmt/core.h>

#include <utility>

#include "actors/compiler/analyzer/expressions/unsafe_comparisons.hpp"
#include "actors/compiler/analyzer/queries/query.hpp"
#include "actors/compiler/analyzer/query_error_codes.hpp"

namespace hq {
namespace {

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
