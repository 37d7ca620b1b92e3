#include "actors/compiler/optimizer/expressions/analysis.hpp"

#include <algorithm>
#include <array>

#include "core/functions/calls.hpp"
#include "core/functions/registry.hpp"

namespace hq {
namespace {

/// A query guards calls of these by its joins and filters.
constexpr std::array<std::string_view, 6> failing_functions = {
    "assert_true", "assert_true_oom", "enforce_constraint", "java_method", "reflect", "reflect2"};

bool can_fail(const Expr& expr) {
  if (expr.kind != ExprKind::call) {
    return false;
  }
  return std::ranges::find(failing_functions, expr.name) != failing_functions.end() ||
         std::ranges::any_of(expr.arguments, [](const ExprPtr& argument) { return can_fail(*argument); });
}

/// Whether `expr` is NULL when all of `columns` are.
bool is_null_with(const Expr& expr, const ColumnSet& columns) {
  if (expr.is_column()) {
    return columns.contains(expr.column);
  }
  if (expr.is_constant()) {
    return expr.value.is_null();
  }
  const std::vector<ExprPtr>& arguments = expr.arguments;
  const auto is_null = [&](const ExprPtr& argument) { return is_null_with(*argument, columns); };
  if (expr.name == "and" || expr.name == "or" || expr.name == "coalesce") {
    return std::ranges::all_of(arguments, is_null);
  }
  if (expr.name == "in" || expr.name == "cast") {
    return is_null(arguments.front());
  }
  if (expr.name == "when") {
    for (size_t i = 1; i < arguments.size(); i += 2) {
      if (!is_null(arguments[i])) {
        return false;
      }
    }
    return is_null(arguments.back());
  }
  return is_strict(expr) && std::ranges::any_of(arguments, is_null);
}

}  // namespace

bool is_movable(const Expr& expr) {
  return !can_fail(expr) && is_deterministic(expr);
}

bool all_movable(const std::vector<ExprPtr>& exprs) {
  return std::ranges::all_of(exprs, [](const ExprPtr& expr) { return is_movable(*expr); });
}

bool reads_any(const Expr& expr, const ColumnSet& columns) {
  if (expr.is_column()) {
    return columns.contains(expr.column);
  }
  return std::ranges::any_of(expr.arguments,
                             [&](const ExprPtr& argument) { return reads_any(*argument, columns); });
}

bool is_strict(const Expr& call) {
  const FunctionInfo* info = builtin_functions().info(call.name);
  return info != nullptr && info->strict;
}

bool rejects_nulls(const Expr& condition, const ColumnSet& columns) {
  const auto rejects = [&](const ExprPtr& term) { return rejects_nulls(*term, columns); };
  if (condition.is_call("and")) {
    return std::ranges::any_of(condition.arguments, rejects);
  }
  if (condition.is_call("or")) {
    return std::ranges::all_of(condition.arguments, rejects);
  }
  if (condition.is_call("isnotnull")) {
    return is_null_with(*condition.arguments.front(), columns);
  }
  return is_null_with(condition, columns);
}

ExprPtr implied_on(const ExprPtr& condition, const ColumnSet& columns) {
  if (reads_only(*condition, columns)) {
    return is_movable(*condition) ? condition : nullptr;
  }
  const bool is_or = condition->is_call("or");
  if (!is_or && !condition->is_call("and")) {
    return nullptr;
  }
  std::vector<ExprPtr> terms;
  for (const ExprPtr& term : condition->arguments) {
    if (ExprPtr implied = implied_on(term, columns)) {
      terms.push_back(std::move(implied));
    } else if (is_or) {
      return nullptr;
    }
  }
  if (terms.empty()) {
    return nullptr;
  }
  return is_or ? make_or(std::move(terms)) : make_and(std::move(terms));
}

bool equal_means_identical(const Type& type) {
  return type.is_primitive() && !type.is_floating();
}

bool is_true(const Expr& expr) {
  return expr.is_constant() && !expr.value.is_null() && expr.value.as_bool();
}

bool is_never_true(const Expr& expr) {
  return expr.is_constant() && !is_true(expr);
}

}  // namespace hq
