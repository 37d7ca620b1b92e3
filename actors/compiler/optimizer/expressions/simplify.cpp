#include "actors/compiler/optimizer/expressions/simplify.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "actors/compiler/optimizer/expressions/rewriting.hpp"
#include "core/error.hpp"
#include "core/functions/calls.hpp"
#include "core/functions/evaluator.hpp"

namespace hq {
namespace {

/// From this many `x = constant` terms on, one look-up beats as many comparisons.
constexpr size_t min_terms_for_in = 3;

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> opposite_tests = {
    {{"=", "<>"}, {"<", ">="}, {">", "<="}, {"isnull", "isnotnull"}}};

bool is_null_constant(const ExprPtr& expr) {
  return expr->is_constant() && expr->value.is_null();
}

ExprPtr folded(const ExprPtr& call, const StatementContext& context) {
  const auto is_constant = [](const ExprPtr& argument) { return argument->is_constant(); };
  if (!std::ranges::all_of(call->arguments, is_constant) || !is_deterministic(*call)) {
    return nullptr;
  }
  try {
    return make_constant(call->type, evaluate_constant(call, context));
  } catch (const Error&) {
    // It fails the statement only if a row reaches it.
    return nullptr;
  }
}

bool compares_with_constant(const Expr& term) {
  if (!term.is_call("=")) {
    return false;
  }
  const Expr& value = *term.arguments[0];
  const Expr& constant = *term.arguments[1];
  return constant.is_constant() && constant.type == value.type && equal_means_identical(value.type) &&
         is_movable(value);
}

std::vector<ExprPtr> with_in_lists(const std::vector<ExprPtr>& terms) {
  ExprMap<std::vector<ExprPtr>> lists;
  for (const ExprPtr& term : terms) {
    if (compares_with_constant(*term)) {
      const ExprPtr& value = term->arguments[0];
      lists.try_emplace(value, 1, value).first->second.push_back(term->arguments[1]);
    }
  }
  std::vector<ExprPtr> result;
  for (const ExprPtr& term : terms) {
    std::vector<ExprPtr>* list = compares_with_constant(*term) ? &lists.at(term->arguments[0]) : nullptr;
    if (list == nullptr || (!list->empty() && list->size() <= min_terms_for_in)) {
      result.push_back(term);
    } else if (!list->empty()) {
      result.push_back(make_test("in", std::exchange(*list, {})));
    }
  }
  return result;
}

ExprPtr simplify_connective(const ExprPtr& call) {
  const bool is_or = call->name == "or";
  std::vector<ExprPtr> terms;
  ExprSet seen;
  for (const ExprPtr& term : is_or ? split_or(call) : split_and(call)) {
    if (term->is_constant() && !term->value.is_null()) {
      if (term->value.as_bool() == is_or) {
        return term;
      }
    } else if (seen.insert(term).second || !is_deterministic(*term)) {
      terms.push_back(term);
    }
  }
  if (is_or && terms.size() >= min_terms_for_in) {
    terms = with_in_lists(terms);
  }
  if (terms == call->arguments) {
    return nullptr;
  }
  return is_or ? make_or(std::move(terms)) : make_and(std::move(terms));
}

/// NOT `expr` without the NOT at its top, or null.
ExprPtr negated(const ExprPtr& expr) {
  if (expr->kind != ExprKind::call) {
    return nullptr;
  }
  if (expr->name == "not") {
    return expr->arguments.front();
  }
  if (expr->name == "and" || expr->name == "or") {
    std::vector<ExprPtr> terms;
    for (const ExprPtr& term : expr->arguments) {
      const ExprPtr opposite = negated(term);
      terms.push_back(opposite ? opposite : make_test("not", {term}));
    }
    return expr->name == "and" ? make_or(std::move(terms)) : make_and(std::move(terms));
  }
  for (const auto& [one, other] : opposite_tests) {
    // A comparison with NaN, or of structs that hold NULL, may fail both ways.
    if ((expr->name == one || expr->name == other) &&
        (expr->arguments.size() == 1 || equal_means_identical(expr->arguments.front()->type))) {
      return make_test(std::string(expr->name == one ? other : one), expr->arguments);
    }
  }
  return nullptr;
}

ExprPtr simplify_when(const Expr& call) {
  std::vector<ExprPtr> arguments;
  ExprPtr otherwise = call.arguments.back();
  for (size_t i = 0; i + 1 < call.arguments.size(); i += 2) {
    if (is_true(*call.arguments[i])) {
      otherwise = call.arguments[i + 1];
      break;
    }
    if (!is_never_true(*call.arguments[i])) {
      arguments.push_back(call.arguments[i]);
      arguments.push_back(call.arguments[i + 1]);
    }
  }
  if (arguments.empty()) {
    return otherwise;
  }
  arguments.push_back(otherwise);
  return arguments == call.arguments ? nullptr : with_arguments(call, std::move(arguments));
}

ExprPtr simplify_coalesce(const Expr& call) {
  const auto first = std::ranges::find_if_not(call.arguments, is_null_constant);
  if (first == call.arguments.end()) {
    return nullptr;
  }
  return (*first)->is_constant() || first + 1 == call.arguments.end() ? *first : nullptr;
}

/// `x = TRUE` is `x`, and `x = FALSE` is `NOT x`.
ExprPtr simplify_equality(const Expr& call) {
  const ExprPtr& value = call.arguments[0];
  const Expr& constant = *call.arguments[1];
  if (!value->type.is(TypeKind::boolean) || !constant.is_constant()) {
    return nullptr;
  }
  if (is_true(constant)) {
    return value;
  }
  const ExprPtr opposite = negated(value);
  return opposite ? opposite : make_test("not", {value});
}

ExprPtr simplify_by_name(const ExprPtr& call) {
  const std::string& name = call->name;
  if (name == "and" || name == "or") {
    return simplify_connective(call);
  }
  if (std::ranges::any_of(call->arguments, is_null_constant) && is_strict(*call)) {
    return is_movable(*call) ? make_null(call->type) : nullptr;
  }
  if (name == "not") {
    return negated(call->arguments.front());
  }
  if (name == "when") {
    return simplify_when(*call);
  }
  if (name == "coalesce") {
    return simplify_coalesce(*call);
  }
  if (name == "=" && !is_null_constant(call->arguments[1])) {
    return simplify_equality(*call);
  }
  if (name == "in" && call->arguments.size() == 2 && equal_means_identical(call->arguments.front()->type)) {
    return make_test("=", call->arguments);
  }
  return nullptr;
}

}  // namespace

ExprPtr simplify_call(const ExprPtr& expr, const StatementContext& context) {
  if (expr->kind != ExprKind::call) {
    return nullptr;
  }
  if (ExprPtr constant = folded(expr, context)) {
    return constant;
  }
  ExprPtr simpler = simplify_by_name(expr);
  return simpler && simpler->type == expr->type ? simpler : nullptr;
}

ExprPtr simplify(const ExprPtr& expr, const StatementContext& context) {
  return rewrite(expr, [&](const ExprPtr& part) { return simplify_call(part, context); });
}

}  // namespace hq
