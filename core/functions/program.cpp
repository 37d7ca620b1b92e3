#include "core/functions/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>

#include "core/functions/operators/cast.hpp"
#include "core/functions/operators/in_list.hpp"
#include "core/functions/registry.hpp"

namespace hq {
namespace {

StepKind kind_of_call(std::string_view name) {
  static const std::map<std::string_view, StepKind> lazy = {{"and", StepKind::conjunction},
                                                            {"or", StepKind::disjunction},
                                                            {"when", StepKind::when},
                                                            {"coalesce", StepKind::coalesce}};
  const auto found = lazy.find(name);
  return found == lazy.end() ? StepKind::call : found->second;
}

std::optional<Bounds> bounds_of(std::string_view comparison, const Step& operand) {
  if (operand.kind != StepKind::constant || operand.type.storage() != Storage::int64 ||
      operand.constant.is_null(0)) {
    return std::nullopt;
  }
  const int64_t value = operand.constant.at<int64_t>(0);
  if (comparison == "=") {
    return Bounds{value, value};
  }
  if (comparison == "<=" || (comparison == "<" && value > INT64_MIN)) {
    return Bounds{.high = comparison == "<" ? value - 1 : value};
  }
  if (comparison == ">=" || (comparison == ">" && value < INT64_MAX)) {
    return Bounds{.low = comparison == ">" ? value + 1 : value};
  }
  return std::nullopt;
}

class Compiler {
 public:
  Compiler(std::span<const ColumnId> input, const StatementContext& context) : context_(context) {
    for (size_t place = 0; place < input.size(); ++place) {
      places_.emplace(input[place], place);
    }
  }

  Program compile(std::span<const ExprPtr> expressions) && {
    for (const ExprPtr& expr : expressions) {
      program_.roots.push_back(step_of(*expr));
      ++program_.steps[program_.roots.back()].readers;
    }
    return std::move(program_);
  }

 private:
  struct Known {
    const Expr* expr;
    /// The steps of its arguments, before any cast.
    std::vector<StepId> arguments;
    StepId step;
  };

  StepId step_of(const Expr& expr) {
    // What `$it` means depends on the `$with` round it, so one node may be several steps there.
    if (!with_values_.empty()) {
      return expr.is_call("$it") ? with_values_.back() : find_or_add(expr);
    }
    if (const auto found = by_address_.find(&expr); found != by_address_.end()) {
      return found->second;
    }
    const StepId step = find_or_add(expr);
    by_address_.emplace(&expr, step);
    return step;
  }

  StepId find_or_add(const Expr& expr) {
    if (expr.is_call("$with")) {
      return add_with(expr);
    }
    // A list of constants lives in the kernel of its IN, and costs no steps.
    const bool listed = expr.is_call("in") && is_constant_list(std::span(expr.arguments).subspan(1));
    std::vector<StepId> arguments;
    size_t hash = expr.arguments.empty() || listed ? hash_expr(expr) : std::hash<std::string>()(expr.name);
    for (const ExprPtr& argument : std::span(expr.arguments).first(listed ? 1 : expr.arguments.size())) {
      arguments.push_back(step_of(*argument));
      hash = hash * 1'000'003 + arguments.back();
    }
    const auto [begin, end] = known_.equal_range(hash);
    for (auto candidate = begin; candidate != end; ++candidate) {
      const Known& known = candidate->second;
      if (known.arguments == arguments && known.expr->name == expr.name && known.expr->type == expr.type &&
          ((!arguments.empty() && !listed) || same_expr(*known.expr, expr))) {
        return known.step;
      }
    }
    const StepId step = expr.kind == ExprKind::call ? add_call(expr, arguments) : add_leaf(expr);
    if (expr.kind != ExprKind::call || function_of(expr).info.deterministic) {
      known_.emplace(hash, Known{&expr, std::move(arguments), step});
    }
    return step;
  }

  StepId add_leaf(const Expr& expr) {
    if (expr.is_constant()) {
      return add({.kind = StepKind::constant,
                  .type = expr.type,
                  .constant = Vector::constant(expr.type, expr.value, 1)});
    }
    const auto found = places_.find(expr.column);
    if (found == places_.end()) {
      throw internal_error(
          fmt::format("column {} (#{}) is not in an operator's input", expr.name, expr.column));
    }
    return add({.kind = StepKind::column, .type = expr.type, .place = found->second});
  }

  StepId add_with(const Expr& expr) {
    const StepId value = step_of(*expr.arguments[0]);
    with_values_.push_back(value);
    const StepId body = step_of(*expr.arguments[1]);
    with_values_.pop_back();
    return add({.kind = StepKind::with, .type = expr.type, .arguments = {value, body}});
  }

  /// The plan's types are the truth. Where a constant has replaced a column and binding now prefers others,
  /// casts bridge the gap.
  StepId add_call(const Expr& expr, std::vector<StepId> arguments) {
    const ScalarFunction& function = function_of(expr);
    BoundScalar bound = function.bind({expr.name, expr.arguments, context_, expr.type});
    for (size_t i = 0; i < arguments.size(); ++i) {
      arguments[i] = converted(arguments[i], bound.parameters.at(i));
    }
    const std::optional<Bounds> bounds =
        arguments.size() == 2 ? bounds_of(expr.name, program_.steps[arguments[1]]) : std::nullopt;
    const StepId call = add({.kind = kind_of_call(expr.name),
                             .type = std::move(bound.result),
                             .arguments = std::move(arguments),
                             .kernel = std::move(bound.kernel),
                             .bounds = bounds,
                             .deterministic = function.info.deterministic});
    return converted(call, expr.type);
  }

  StepId converted(StepId step, const Type& type) {
    if (program_.steps[step].type == type) {
      return step;
    }
    return add({.type = type,
                .arguments = {step},
                .kernel = cast_kernel(program_.steps[step].type, type, context_)});
  }

  StepId add(Step step) {
    for (const StepId argument : step.arguments) {
      ++program_.steps[argument].readers;
    }
    program_.steps.push_back(std::move(step));
    return static_cast<StepId>(program_.steps.size() - 1);
  }

  static const ScalarFunction& function_of(const Expr& call) {
    const ScalarFunction* function = builtin_functions().scalar(call.name);
    if (function == nullptr) {
      throw internal_error(fmt::format("a plan calls '{}', which is no scalar function", call.name));
    }
    return *function;
  }

  const StatementContext& context_;
  std::unordered_map<ColumnId, size_t> places_;
  std::unordered_map<const Expr*, StepId> by_address_;
  std::unordered_multimap<size_t, Known> known_;
  std::vector<StepId> with_values_;
  Program program_;
};

}  // namespace

Program compile_program(std::span<const ExprPtr> expressions, std::span<const ColumnId> input,
                        const StatementContext& context) {
  return Compiler(input, context).compile(expressions);
}

}  // namespace hq
