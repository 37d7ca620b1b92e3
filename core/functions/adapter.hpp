#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "core/functions/arguments.hpp"
#include "core/functions/function.hpp"
#include "core/functions/registry.hpp"
#include "core/functions/row_loop.hpp"

// Turns a function of one row into a function of vectors:
//
//   add_scalar(registry, {{"repeat"}, "repeat(text, count)", "The text, `count` times over."},
//              {{TypeKind::string, TypeKind::integer}, TypeKind::string},
//              [](std::string& out, std::string_view text, int64_t count) { ... });
//
// The body is a lambda or a function, and not generic. Each task gets its own copy, so it may be `mutable`.
// - It takes `bool`, `int64_t`, `double`, `Int128` (also for any decimal) or `std::string_view`, as each
//   type's `Storage` says. A NULL argument makes the result NULL, unless the parameter is a `std::optional`.
// - It returns one of these, an `int` or a `std::string`, perhaps in a `std::optional`. A view into an
//   argument costs no copy; any other view is copied at once.
// - Or its first parameter is an empty `std::string&` to write to, and it returns nothing, or false for NULL.
// The result is fitted to its type: integers wrap, floats round, char and varchar are cut, and a decimal with
// too many digits is NULL.
namespace hq {

/// For a `bind` that chooses its types itself. `std::optional` parameters at the end may be left out of the
/// call.
template <class Body>
Kernel row_kernel(Type result, Body body) {
  return [result = std::move(result), body = std::move(body)](std::span<const Vector> arguments,
                                                              size_t rows) mutable {
    return row_loop::ShapeOf<Body>::run(body, arguments, rows, result);
  };
}

template <class Body>
BoundScalar bind_rows(std::vector<Type> parameters, const Type& result, Body body) {
  return {std::move(parameters), result, row_kernel(result, std::move(body))};
}

struct Signature {
  /// Arguments must pass `can_pass_as`.
  std::vector<Type> parameters;
  Type result;
  /// For the last parameters, which a call may then leave out. Use `Value()` for a `std::optional` one.
  std::vector<Value> defaults;
};

/// Checks a call against a signature. The kernel gets every argument, defaults included.
BoundScalar bind_signature(const CallSite& site, const Signature& signature, Kernel kernel);

void add_kernel(FunctionRegistry& registry, FunctionInfo info, Signature signature, Kernel kernel);

/// Sets `info.strict` by itself.
template <class Body>
void add_scalar(FunctionRegistry& registry, FunctionInfo info, Signature signature, Body body) {
  info.strict = row_loop::ShapeOf<Body>::strict && !signature.parameters.empty();
  Kernel kernel = row_kernel(signature.result, std::move(body));
  add_kernel(registry, std::move(info), std::move(signature), std::move(kernel));
}

enum class NullArguments : uint8_t {
  /// Any NULL argument makes the result NULL, and the body is not called.
  give_null,
  are_passed,
};

using ValueBody = std::function<Value(std::span<const Value> arguments)>;

/// For nested types and any number of arguments. Slow, since it boxes every value.
Kernel value_kernel(Type result, ValueBody body, NullArguments nulls = NullArguments::give_null);

}  // namespace hq
