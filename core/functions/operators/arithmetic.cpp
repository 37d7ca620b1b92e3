#include "core/functions/operators/arithmetic.hpp"

#include <fmt/core.h>

#include <cmath>
#include <functional>

#include "core/functions/adapter.hpp"
#include "core/functions/coercion.hpp"
#include "core/functions/operators/operators.hpp"
#include "core/functions/operators/vector_loops.hpp"

namespace hq {
namespace {

/// Integers are computed as `uint64_t`, whose overflow wraps round as Java's does.
template <class T, class Operation>
Kernel pair_kernel(const Type& type, Operation operation) {
  return [type, operation](std::span<const Vector> arguments, size_t rows) {
    return fit_to_type(map_pairs<T, T>(Vector::allocate(type, rows), arguments[0], arguments[1], operation));
  };
}

template <class T>
Kernel total_kernel(Arithmetic operation, const Type& type) {
  if (operation == Arithmetic::add) {
    return pair_kernel<T>(type, std::plus<T>());
  }
  return operation == Arithmetic::subtract ? pair_kernel<T>(type, std::minus<T>())
                                           : pair_kernel<T>(type, std::multiplies<T>());
}

Kernel number_kernel(Arithmetic operation, const Type& type) {
  if (operation == Arithmetic::divide) {
    return row_kernel(type, [](double a, double b) { return b == 0 ? std::nullopt : std::optional(a / b); });
  }
  if (operation != Arithmetic::remainder) {
    return type.is_integral() ? total_kernel<uint64_t>(operation, type)
                              : total_kernel<double>(operation, type);
  }
  if (type.is_floating()) {
    return row_kernel(
        type, [](double a, double b) { return b == 0 ? std::nullopt : std::optional(std::fmod(a, b)); });
  }
  return row_kernel(type, [](int64_t a, int64_t b) -> std::optional<int64_t> {
    return b == 0 ? std::nullopt : std::optional(b == -1 ? 0 : a % b);
  });
}

/// Hive computes with text and with a bare NULL as doubles.
std::optional<Type> number_type(const Type& type) {
  if (type.is_text() || type.is(TypeKind::null)) {
    return TypeKind::float64;
  }
  return type.is_numeric() ? std::optional(type) : std::nullopt;
}

bool divides_exactly(const CallSite& site) {
  const std::string level = site.context.settings.text("hive.compat");
  return level == "latest" || level == "0.13";
}

BoundScalar bind_arithmetic(Arithmetic operation, const CallSite& site) {
  require_argument_count(site, 2);
  const std::optional<Type> a = number_type(site.arguments[0]->type);
  const std::optional<Type> b = number_type(site.arguments[1]->type);
  if (!a || !b) {
    if (std::optional<BoundScalar> bound = bind_time_arithmetic(operation, site)) {
      return std::move(*bound);
    }
    throw semantic_error(ErrorCode::invalid_argument,
                         fmt::format("Wrong arguments: '{}' cannot be applied to {} and {}", site.name,
                                     site.arguments[0]->type.name(), site.arguments[1]->type.name()));
  }
  Type type = *common_type(*a, *b);
  if (type.is(TypeKind::decimal) ||
      (operation == Arithmetic::divide && type.is_integral() && divides_exactly(site))) {
    return bind_decimal_arithmetic(operation, site);
  }
  if (operation == Arithmetic::divide) {
    type = TypeKind::float64;
  }
  return {{type, type}, type, number_kernel(operation, type)};
}

int64_t negated(int64_t value) {
  return static_cast<int64_t>(0 - static_cast<uint64_t>(value));
}

Type signed_type(const CallSite& site) {
  require_argument_count(site, 1);
  const Type& type = site.arguments[0]->type;
  if (type.is(TypeKind::interval_year_month) || type.is(TypeKind::interval_day_time)) {
    return type;
  }
  if (const std::optional<Type> number = number_type(type)) {
    return *number;
  }
  throw argument_type_error(site, 0, "a number or an interval");
}

BoundScalar bind_negative(const CallSite& site) {
  const Type type = signed_type(site);
  if (type.is_floating()) {
    return bind_rows({type}, type, [](double value) { return -value; });
  }
  if (type.is(TypeKind::decimal) || type.is(TypeKind::interval_day_time)) {
    return bind_rows({type}, type, [](Int128 value) { return -value; });
  }
  return bind_rows({type}, type, [](int64_t value) { return negated(value); });
}

BoundScalar bind_positive(const CallSite& site) {
  const Type type = signed_type(site);
  return {{type}, type, [](std::span<const Vector> arguments, size_t /*rows*/) { return arguments[0]; }};
}

}  // namespace

void add_arithmetic(FunctionRegistry& registry) {
  const auto add = [&](FunctionInfo info, Arithmetic operation) {
    info.strict = true;
    registry.add(ScalarFunction{
        std::move(info), [operation](const CallSite& site) { return bind_arithmetic(operation, site); }});
  };
  add({{"+"}, "a + b", "The sum of two numbers or intervals, or a date or timestamp moved forward."},
      Arithmetic::add);
  add({{"-"},
       "a - b",
       "The difference of two numbers, intervals or points in time, or a date or timestamp moved back."},
      Arithmetic::subtract);
  add({{"*"}, "a * b", "The product of two numbers."}, Arithmetic::multiply);
  add({{"/"}, "a / b", "The quotient, as a double unless decimals are divided. NULL when `b` is 0."},
      Arithmetic::divide);
  add({{"%", "mod"}, "a % b", "The remainder, with the sign of `a`. NULL when `b` is 0."},
      Arithmetic::remainder);

  add_scalar(registry,
             {{"div"}, "a DIV b", "The whole part of the quotient of two integers. NULL when `b` is 0."},
             {{TypeKind::bigint, TypeKind::bigint}, TypeKind::bigint},
             [](int64_t a, int64_t b) -> std::optional<int64_t> {
               return b == 0 ? std::nullopt : std::optional(b == -1 ? negated(a) : a / b);
             });
  registry.add(
      ScalarFunction{{.names = {"negative"}, .usage = "negative(a)", .description = "`-a`.", .strict = true},
                     bind_negative});
  registry.add(
      ScalarFunction{{.names = {"positive"}, .usage = "positive(a)", .description = "`+a`.", .strict = true},
                     bind_positive});
}

}  // namespace hq
