#include "core/functions/math/rounding.hpp"

#include <algorithm>
#include <cmath>

#include "core/functions/adapter.hpp"
#include "core/functions/math/digits.hpp"
#include "core/functions/math/families.hpp"
#include "core/functions/strict_function.hpp"

namespace hq {
namespace {

/// Beyond this many places on either side of the point, no number has digits.
constexpr int64_t most_places = 400;

/// Hive rounds the digits that a double prints with, so 1.005 gives 1.01 although its binary value is less.
double round_double(double value, int64_t places, Rounding rounding) {
  if (places >= 0 && places <= 15 && rounding != Rounding::down) {
    // Both readings agree unless the value is within the multiplication's error of a tie.
    const auto unit = static_cast<double>(static_cast<int64_t>(power_of_ten(static_cast<int>(places))));
    const double scaled = value * unit;
    if (std::abs(scaled) < 1e13) {
      const auto nearest = static_cast<double>(static_cast<int64_t>(scaled + std::copysign(0.5, scaled)));
      if (std::abs(scaled - nearest) < 0.49) {
        return nearest / unit;
      }
    }
  }
  if (!std::isfinite(value)) {
    return value;
  }
  Digits number = Digits::shortest(value);
  number.round(std::clamp(places, -most_places, most_places), rounding);
  return number.to_double();
}

template <class Integer>
Integer rounded_quotient(Integer value, Integer divisor, Rounding rounding) {
  const Integer quotient = value / divisor;
  const Integer remainder = value - (quotient * divisor);
  const Integer below = remainder < 0 ? -remainder : remainder;
  const Integer above = divisor - below;
  const bool away = below > above || (below == above && (rounding == Rounding::half_up || quotient % 2 != 0));
  if (!away || rounding == Rounding::down) {
    return quotient;
  }
  return value < 0 ? quotient - 1 : quotient + 1;
}

/// The number without its last `count` digits.
Int128 drop_digits(Int128 value, int64_t count, Rounding rounding) {
  if (count > Type::max_precision) {
    return 0;
  }
  const Int128 divisor = power_of_ten(static_cast<int>(count));
  if (count <= Type::max_int64_precision && fits_int64(value)) {
    return rounded_quotient(static_cast<int64_t>(value), static_cast<int64_t>(divisor), rounding);
  }
  return rounded_quotient(value, divisor, rounding);
}

int64_t round_integer(int64_t value, int64_t places, Rounding rounding) {
  if (places >= 0) {
    return value;
  }
  const int64_t count = -std::max<int64_t>(places, -Type::max_precision);
  return static_cast<int64_t>(drop_digits(value, count, rounding) * power_of_ten(static_cast<int>(count)));
}

/// The unscaled result at `scale`.
std::optional<Int128> round_decimal(Decimal value, int64_t places, Rounding rounding, int scale) {
  const auto kept = static_cast<int>(std::clamp<int64_t>(places, -most_places, value.scale));
  const Int128 digits = drop_digits(value.unscaled, value.scale - kept, rounding);
  return kept == scale || digits == 0 ? digits : rescale({digits, kept}, scale);
}

Type rounded_decimal_type(const CallSite& site) {
  const Type& type = site.arguments[0]->type;
  const Value given = site.arguments.size() == 2 ? require_constant(site, 1) : Value();
  const int64_t places = given.is_null() ? 0 : given.as_int64();
  const int integer_digits = type.precision() - type.scale() + (places < type.scale() ? 1 : 0);
  const auto scale = static_cast<int>(std::clamp<int64_t>(places, 0, Type::max_precision));
  return Type::decimal(std::min(integer_digits + scale, Type::max_precision), scale);
}

BoundScalar bind_rounding(const CallSite& site, Rounding rounding) {
  require_argument_count(site, 1, 2);
  const Type type = numeric_parameter(site, 0);
  if (site.arguments.size() == 2 && !can_pass_as(site.arguments[1]->type, TypeKind::bigint)) {
    throw argument_type_error(site, 1, "an integer");
  }
  Type result = type;
  Kernel kernel;
  if (type.is(TypeKind::decimal)) {
    result = rounding == Rounding::down ? Type::decimal(38, 18) : rounded_decimal_type(site);
    kernel = row_kernel(result,
                        [rounding, from = type.scale(), to = result.scale()](Int128 value, int64_t places) {
                          return round_decimal({value, from}, places, rounding, to);
                        });
  } else if (type.is_floating()) {
    kernel = row_kernel(
        type, [rounding](double value, int64_t places) { return round_double(value, places, rounding); });
  } else {
    kernel = row_kernel(
        type, [rounding](int64_t value, int64_t places) { return round_integer(value, places, rounding); });
  }
  const Type places = site.arguments.size() == 2 && site.arguments[1]->type.is_integral()
                          ? site.arguments[1]->type
                          : TypeKind::integer;
  return bind_signature(site, {{type, places}, result, {Value(int64_t{0})}}, std::move(kernel));
}

/// `direction` is -1 for the floor and 1 for the ceiling.
BoundScalar bind_whole_number(const CallSite& site, int direction) {
  require_argument_count(site, 1);
  const Type type = numeric_parameter(site, 0);
  if (!type.is(TypeKind::decimal)) {
    return bind_rows({TypeKind::float64}, TypeKind::bigint, [direction](double x) {
      return java_long(direction < 0 ? std::floor(x) : std::ceil(x));
    });
  }
  const Type result = Type::decimal(std::min(type.precision() - type.scale() + 1, Type::max_precision), 0);
  return bind_rows({type}, result, [direction, scale = type.scale()](Int128 x) {
    const Int128 whole = drop_digits(x, scale, Rounding::down);
    return (x - (whole * power_of_ten(scale))) * direction > 0 ? whole + direction : whole;
  });
}

}  // namespace

BoundScalar bind_number_truncation(const CallSite& site) {
  if (!site.arguments[0]->type.is_numeric()) {
    throw argument_type_error(site, 0, "a number, or a date followed by a unit");
  }
  BoundScalar bound = bind_rounding(site, Rounding::down);
  if (site.arguments.size() == 2) {
    const Kernel null_as_zero =
        row_kernel(TypeKind::bigint, [](std::optional<int64_t> places) { return places.value_or(0); });
    bound.kernel = [null_as_zero, truncate = std::move(bound.kernel)](std::span<const Vector> arguments,
                                                                      size_t rows) {
      return truncate(std::array{arguments[0], null_as_zero(arguments.subspan(1), rows)}, rows);
    };
  }
  return bound;
}

void add_rounding_functions(FunctionRegistry& registry) {
  add_strict(
      registry,
      {{"round"},
       "round(x[, places])",
       "The number rounded to `places` decimal places, which may be negative. A half goes away from zero."},
      [](const CallSite& site) { return bind_rounding(site, Rounding::half_up); });
  add_strict(registry,
             {{"bround"}, "bround(x[, places])", "Like `round`, but a half goes to the even neighbour."},
             [](const CallSite& site) { return bind_rounding(site, Rounding::half_even); });
  add_strict(registry, {{"floor"}, "floor(x)", "The greatest whole number not above `x`."},
             [](const CallSite& site) { return bind_whole_number(site, -1); });
  add_strict(registry, {{"ceil", "ceiling"}, "ceil(x)", "The least whole number not below `x`."},
             [](const CallSite& site) { return bind_whole_number(site, 1); });
}

}  // namespace hq
