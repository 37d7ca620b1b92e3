#include "core/functions/calls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/functions/evaluator.hpp"
#include "core/functions/operators/cast.hpp"
#include "core/functions/operators/shorthands.hpp"
#include "core/functions/registry.hpp"
#include "core/spelling.hpp"

namespace hq {
namespace {

const ScalarFunction& find_scalar(std::string_view name) {
  const FunctionRegistry& registry = builtin_functions();
  if (const ScalarFunction* function = registry.scalar(name)) {
    return *function;
  }
  if (registry.info(name) != nullptr) {
    throw semantic_error(
        fmt::format("'{}' does not give one value for each row, and cannot be used here", name));
  }
  throw semantic_error(ErrorCode::invalid_function,
                       fmt::format("Invalid function '{}'.{}", name, did_you_mean(name, registry.names())));
}

bool all_constant(std::span<const ExprPtr> expressions) {
  return std::ranges::all_of(expressions, [](const ExprPtr& expr) { return expr->is_constant(); });
}

Value call_on_constants(const Kernel& kernel, std::span<const ExprPtr> arguments) {
  std::vector<Vector> vectors;
  vectors.reserve(arguments.size());
  for (const ExprPtr& argument : arguments) {
    vectors.push_back(Vector::constant(argument->type, argument->value, 1));
  }
  return kernel(vectors, 1).value_at(0);
}

ExprPtr folded(const ExprPtr& call, const Kernel& kernel, const StatementContext& context) {
  try {
    return make_constant(
        call->type, kernel ? call_on_constants(kernel, call->arguments) : evaluate_constant(call, context));
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::execution) {
      throw;
    }
    // No row may ever reach the call, and then it must not fail.
    return call;
  }
}

ExprPtr call_node(std::string name, Type type, std::vector<ExprPtr> arguments) {
  return std::make_shared<const Expr>(Expr{.kind = ExprKind::call,
                                           .type = std::move(type),
                                           .name = std::move(name),
                                           .arguments = std::move(arguments)});
}

}  // namespace

ExprPtr make_call(std::string_view name, std::vector<ExprPtr> arguments, const StatementContext& context) {
  const ScalarFunction& function = find_scalar(name);
  const std::string& first_name = function.info.names.front();
  if (ExprPtr spelled_out = expand_shorthand(first_name, {name, arguments, context})) {
    return spelled_out;
  }
  const BoundScalar bound = function.bind({name, arguments, context});
  arguments = cast_arguments(arguments, bound.parameters, context);
  const bool constant = function.info.deterministic && all_constant(arguments);
  if (!constant && (first_name == "and" || first_name == "or")) {
    return first_name == "and" ? make_and(std::move(arguments)) : make_or(std::move(arguments));
  }
  const ExprPtr call = call_node(first_name, bound.result, std::move(arguments));
  return constant ? folded(call, bound.kernel, context) : call;
}

ExprPtr make_cast(const ExprPtr& expr, const Type& type, const StatementContext& context) {
  if (expr->type == type) {
    return expr;
  }
  const Kernel kernel = cast_kernel(expr->type, type, context);
  return expr->is_constant() ? make_constant(type, call_on_constants(kernel, {&expr, 1}))
                             : call_node("cast", type, {expr});
}

std::vector<ExprPtr> cast_arguments(std::span<const ExprPtr> arguments, std::span<const Type> parameters,
                                    const StatementContext& context) {
  if (arguments.size() != parameters.size()) {
    throw internal_error(fmt::format("{} arguments for {} parameters", arguments.size(), parameters.size()));
  }
  std::vector<ExprPtr> cast;
  cast.reserve(arguments.size());
  for (size_t i = 0; i < arguments.size(); ++i) {
    cast.push_back(make_cast(arguments[i], parameters[i], context));
  }
  return cast;
}

bool is_deterministic(const Expr& expr) {
  if (expr.kind != ExprKind::call) {
    return true;
  }
  const FunctionInfo* info = builtin_functions().info(expr.name);
  return (info == nullptr || info->deterministic) &&
         std::ranges::all_of(expr.arguments,
                             [](const ExprPtr& argument) { return is_deterministic(*argument); });
}

}  // namespace hq
