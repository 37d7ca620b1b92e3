#pragma once

#include <string>
#include <vector>

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"
#include "core/functions/calls.hpp"
#include "core/functions/function.hpp"

namespace hq {

/// Binds an `ast::Call` of an operator, a macro, or a function of any kind but a table function.
ExprPtr bind_call(const ast::Expression& expression, const ExpressionBinder& binder);

/// The error for a name that is no function, with the nearest that is.
Error unknown_function(const std::string& name, SourceRange range, Analysis& analysis);

/// Binds an aggregate, window or table function, and casts `arguments` to what it takes.
template <class Bound>
Bound bind_function(const Function<Bound>& function, std::vector<ExprPtr>& arguments, SourceRange range,
                    const StatementContext& context) {
  try {
    Bound bound =
        function.bind({.name = function.info.names.front(), .arguments = arguments, .context = context});
    arguments = cast_arguments(arguments, bound.parameters, context);
    return bound;
  } catch (const Error& error) {
    throw error.at(range);
  }
}

/// Throws for `f(*)` and `f(DISTINCT *)` where an aggregate cannot take them.
void check_aggregate_star(const ast::Call& call, SourceRange range);

/// The arguments of a call as written, with `f(*)` as one star.
ast::Expressions arguments_of(const ast::Call& call, SourceRange range);

}  // namespace hq
