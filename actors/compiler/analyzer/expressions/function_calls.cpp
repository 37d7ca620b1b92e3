#include "actors/compiler/analyzer/expressions/function_calls.hpp"

#include <fmt/core.h>

#include <utility>

#include "actors/compiler/analyzer/expressions/argument_rules.hpp"
#include "actors/compiler/analyzer/expressions/unsafe_comparisons.hpp"
#include "actors/compiler/analyzer/expressions/windows.hpp"
#include "actors/compiler/analyzer/privileges/query_guard.hpp"
#include "actors/compiler/analyzer/queries/aggregation.hpp"
#include "actors/compiler/analyzer/query_error_codes.hpp"
#include "core/functions/registry.hpp"
#include "core/spelling.hpp"
#include "parser/parser.hpp"

namespace hq {
namespace {

ExprPtr bind_aggregate(const ast::Expression& expression, const AggregateFunction& function,
                       const ExpressionBinder& binder) {
  const ast::Call& call = *expression.as<ast::Call>();
  const Clause& clause = binder.clause();
  Correlation* outer = binder.environment().outer;
  if (!clause.aggregation && clause.outer_columns && outer && outer->binder.clause().aggregation) {
    // HAVING EXISTS (SELECT ... WHERE x = max(outer.y)): the aggregate is one of the outer query's.
    outer->used = true;
    return outer->binder.bind(expression);
  }
  if (!clause.aggregation) {
    throw semantic_error(ErrorCode::aggregate_misplaced,
                         fmt::format("The aggregate {} cannot be used in {}{}", call.name, clause.name,
                                     clause.name == "WHERE" ? "; use HAVING" : ""),
                         expression.range);
  }
  check_aggregate_star(call, expression.range);
  const ExpressionBinder over_input(binder.block(),
                                    {.name = "another aggregate", .extra = &binder.block().before_grouping});
  std::vector<ExprPtr> arguments = over_input.bind_list(call.arguments);
  if (call.name == "count" && !call.distinct && arguments.size() > 1) {
    throw semantic_error(ErrorCode::invalid_argument_length,
                         "count takes several arguments only with DISTINCT", expression.range);
  }
  check_argument_types(call.name, arguments, expression.range);
  const BoundAggregate bound =
      bind_function(function, arguments, expression.range, binder.analysis().context());
  return clause.aggregation->add({.column = {.type = bound.result},
                                  .function = function.info.names.front(),
                                  .arguments = std::move(arguments),
                                  .distinct = call.distinct});
}

ExprPtr bind_grouping(const ast::Call& call, SourceRange range, const ExpressionBinder& binder) {
  if (!binder.clause().aggregation) {
    throw semantic_error("grouping() can be used only after GROUP BY", range);
  }
  const ExpressionBinder over_input(
      binder.block(),
      {.name = "grouping()", .extra = &binder.block().before_grouping, .aliases = AliasUse::fallback});
  return binder.clause().aggregation->grouping(over_input.bind_list(call.arguments), range);
}

ExprPtr expand_macro(const Macro& macro, std::span<const ExprPtr> arguments, SourceRange range,
                     const Environment& environment) {
  if (arguments.size() != macro.parameters.size()) {
    throw semantic_error(ErrorCode::invalid_argument_length,
                         fmt::format("The number of arguments of macro {} must be {}, not {}", macro.name,
                                     macro.parameters.size(), arguments.size()),
                         range);
  }
  Scope parameters;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Field& parameter = macro.parameters[i];
    parameters.add({"", parameter.name, environment.analysis.cast(arguments[i], parameter.type, range)});
  }
  const Expansion expansion{"macro " + macro.name, environment.expansion};
  try {
    Block block{stored_text_environment(environment.analysis, expansion, macro.body, environment.database),
                parameters};
    return ExpressionBinder(block, {.name = "a macro"}).bind(*parse_expression(macro.body));
  } catch (const Error& error) {
    throw error_in(expansion, error, range);
  }
}

ExprPtr bind_scalar(const ast::Call& call, const std::string& name, SourceRange range,
                    const ExpressionBinder& binder) {
  if (call.distinct) {
    throw semantic_error(query_error::distinct_misplaced,
                         fmt::format("DISTINCT needs an aggregate, which {} is not", call.name), range);
  }
  std::vector<ExprPtr> arguments = binder.bind_parts(call.star ? arguments_of(call, range) : call.arguments);
  Analysis& analysis = binder.analysis();
  for (const MacroPtr& macro : analysis.macros()) {
    if (macro->name == call.name) {
      return expand_macro(*macro, arguments, range, binder.environment());
    }
  }
  if (!builtin_functions().scalar(name) || call.name.starts_with('$')) {
    throw unknown_function(call.name, range, analysis);
  }
  check_function(name, range, analysis.catalog());
  check_argument_types(name, arguments, range);
  check_comparison(name, arguments, range, binder.environment());
  return analysis.call(name, std::move(arguments), range);
}

}  // namespace

ExprPtr bind_call(const ast::Expression& expression, const ExpressionBinder& binder) {
  const ast::Call& call = *expression.as<ast::Call>();
  const FunctionRegistry& functions = builtin_functions();
  const std::string name = binder.environment().function_name(call.name, expression.range);
  if (call.window || functions.window(name)) {
    return bind_window_call(call, expression.range, binder);
  }
  if (const AggregateFunction* aggregate = functions.aggregate(name)) {
    return bind_aggregate(expression, *aggregate, binder);
  }
  if (functions.table(name)) {
    throw semantic_error(
        query_error::table_function_misplaced,
        fmt::format("The table function {} must be the only item of a select list, or be in a LATERAL VIEW",
                    call.name),
        expression.range);
  }
  if (call.name == "grouping") {
    return bind_grouping(call, expression.range, binder);
  }
  return bind_scalar(call, name, expression.range, binder);
}

Error unknown_function(const std::string& name, SourceRange range, Analysis& analysis) {
  std::vector<std::string> names = builtin_functions().names();
  for (const MacroPtr& macro : analysis.macros()) {
    names.push_back(macro->name);
  }
  for (const UserFunction& function : analysis.user_functions()) {
    if (function.name == name) {
      return semantic_error(
          ErrorCode::invalid_function,
          fmt::format("Invalid function '{}'. Did you mean '{}'?", name, function.full_name()), range);
    }
    names.push_back(function.database == analysis.context().database ? function.name : function.full_name());
  }
  return semantic_error(ErrorCode::invalid_function,
                        fmt::format("Invalid function '{}'.{}", name, did_you_mean(name, names)), range);
}

void check_aggregate_star(const ast::Call& call, SourceRange range) {
  if (call.star && (call.name != "count" || call.distinct)) {
    throw semantic_error(
        fmt::format("{}({}*) is not allowed: name a column", call.name, call.distinct ? "DISTINCT " : ""),
        range);
  }
  if (!call.star && call.name == "count" && call.arguments.empty()) {
    throw semantic_error(ErrorCode::invalid_argument_length, "count needs an argument or '*'", range);
  }
}

ast::Expressions arguments_of(const ast::Call& call, SourceRange range) {
  if (call.star) {
    return {std::make_shared<const ast::Expression>(ast::Expression{ast::Star{}, range})};
  }
  return call.arguments;
}

}  // namespace hq
