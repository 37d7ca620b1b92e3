#include "actors/compiler/optimizer/cost/estimate.hpp"

#include <algorithm>

namespace hq {
namespace {

constexpr double null_share = 0.05;
constexpr double pattern_share = 0.1;
/// For `<` and the like, and for what nothing is known of.
constexpr double unknown_share = 1.0 / 3;
constexpr double days_a_year = 365;

double equality_share(const Estimate& input, const Expr& call) {
  return 1 / std::max(input.domain_of(*call.arguments[0]), input.domain_of(*call.arguments[1]));
}

}  // namespace

double Estimate::domain_of(const Expr& expr) const {
  if (expr.is_constant()) {
    return 1;
  }
  if (expr.type.is(TypeKind::boolean)) {
    return 2;
  }
  if (expr.is_column()) {
    const auto found = domains.find(expr.column);
    return std::max(1.0, found == domains.end() ? rows : found->second);
  }
  double combinations = 1;
  double widest = expr.arguments.empty() ? rows : 1;
  for (const ExprPtr& argument : expr.arguments) {
    const double domain = domain_of(*argument);
    combinations *= domain;
    widest = std::max(widest, domain);
  }
  if (expr.is_call("year")) {
    return 1 + widest / days_a_year;
  }
  return std::max({1.0, widest, std::min(combinations, rows)});
}

double Estimate::selectivity(const Expr& condition) const {
  if (condition.is_constant()) {
    return is_true(condition) ? 1 : 0;
  }
  const std::vector<ExprPtr>& arguments = condition.arguments;
  if (const bool is_or = condition.is_call("or"); is_or || condition.is_call("and")) {
    double product = 1;
    for (const ExprPtr& term : arguments) {
      product *= is_or ? 1 - selectivity(*term) : selectivity(*term);
    }
    return is_or ? 1 - product : product;
  }
  if (condition.is_call("not")) {
    return std::max(null_share, 1 - selectivity(*arguments.front()));
  }
  if (condition.is_call("=") || condition.is_call("<=>")) {
    return equality_share(*this, condition);
  }
  if (condition.is_call("<>")) {
    return std::max(unknown_share, 1 - equality_share(*this, condition));
  }
  if (condition.is_call("in")) {
    return std::min(1.0, static_cast<double>(arguments.size() - 1) / domain_of(*arguments.front()));
  }
  if (condition.is_call("isnull") || condition.is_call("isnotnull")) {
    return condition.is_call("isnull") ? null_share : 1 - null_share;
  }
  return condition.is_call("like") || condition.is_call("rlike") ? pattern_share : unknown_share;
}

void Estimate::filter(const Expr& condition) {
  const double share = selectivity(condition);
  rows = std::max(std::min(rows, 1.0), rows * share);
  if (const ColumnSet columns = columns_of(condition); columns.size() == 1) {
    if (const auto found = domains.find(*columns.begin()); found != domains.end()) {
      found->second *= share;
    }
  }
}

}  // namespace hq
