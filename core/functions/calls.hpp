#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/expr.hpp"
#include "core/statement_context.hpp"

// Makes typed calls. Errors are semantic and carry no position: the caller adds it with `Error::at`.
//
// Plans use these names, which rules may rely on:
//   and or (any number of terms)   not   = <> < <= > >= <=>   + - * / % div negative
//   isnull isnotnull   in (a value, then the list)   like rlike   coalesce   cast (to the call's type)
//   when (condition, result, ..., else: always an odd number)   index (array or map, key)
//   $field (struct or array of structs, constant field name)
// `make_call` also takes between, case, if, nvl, nullif and ==, != and the like, and spells them as above.
// Both sides of a comparison, and all arguments of `in`, end up with one type.
namespace hq {

/// Binds a scalar function and casts its arguments. Deterministic calls on constants are folded, unless
/// they fail.
ExprPtr make_call(std::string_view name, std::vector<ExprPtr> arguments, const StatementContext& context);

/// An explicit cast; `expr` itself if it has that type.
ExprPtr make_cast(const ExprPtr& expr, const Type& type, const StatementContext& context);

/// Casts each argument to its parameter's type.
std::vector<ExprPtr> cast_arguments(std::span<const ExprPtr> arguments, std::span<const Type> parameters,
                                    const StatementContext& context);

/// The type of a UNION's column whose branches have these types, if there is one.
std::optional<Type> common_type_for_union(const Type& a, const Type& b);

bool is_deterministic(const Expr& expr);

/// As EXPLAIN shows it: `((key < 100) and value is not null)`.
std::string expr_text(const Expr& expr);

}  // namespace hq
