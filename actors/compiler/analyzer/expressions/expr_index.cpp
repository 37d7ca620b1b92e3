#include "actors/compiler/analyzer/expressions/expr_index.hpp"

#include <utility>

namespace hq {

ExprPtr replace_largest_parts(const ExprPtr& expr, const std::function<ExprPtr(const ExprPtr&)>& change) {
  if (expr->is_constant()) {
    return expr;
  }
  if (ExprPtr replacement = change(expr)) {
    return replacement;
  }
  std::vector<ExprPtr> arguments;
  arguments.reserve(expr->arguments.size());
  for (const ExprPtr& argument : expr->arguments) {
    arguments.push_back(replace_largest_parts(argument, change));
  }
  return arguments == expr->arguments ? expr : with_arguments(*expr, std::move(arguments));
}

ExprPtr call_signature(std::string function, std::vector<ExprPtr> arguments) {
  return std::make_shared<const Expr>(
      Expr{.kind = ExprKind::call, .name = std::move(function), .arguments = std::move(arguments)});
}

}  // namespace hq
