#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/type.hpp"

// Arithmetic on unscaled decimals of up to 38 digits. Rounding is half away from zero (Java's HALF_UP).
// No result means that the number needs more than 38 digits, or that the divisor is zero.
namespace hq {

inline constexpr std::array<Int128, Type::max_precision + 1> powers_of_ten = [] {
  std::array<Int128, Type::max_precision + 1> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) {
    powers[i] = powers[i - 1] * 10;
  }
  return powers;
}();

/// `exponent` is 0 to 38.
constexpr Int128 power_of_ten(int exponent) {
  return powers_of_ten[static_cast<size_t>(exponent)];
}

constexpr bool fits_precision(Int128 unscaled, int precision) {
  return unscaled < power_of_ten(precision) && unscaled > -power_of_ten(precision);
}

constexpr bool fits_int64(Int128 value) {
  return value == static_cast<int64_t>(value);
}

/// The number `unscaled / 10^scale`.
struct Decimal {
  Int128 unscaled = 0;
  int scale = 0;
};

/// How many digits the number has; 1 for zero.
int digit_count(Int128 value);
/// The same number at the smallest scale that is not negative.
Decimal strip_trailing_zeros(Decimal value);

/// `divisor` is positive.
Int128 divide_half_up(Int128 dividend, Int128 divisor);

/// Each gives the unscaled result at `scale`, rounded once. Only `rescale` takes negative scales.
std::optional<Int128> rescale(Decimal value, int scale);
std::optional<Int128> add_decimals(Decimal a, Decimal b, int scale);
std::optional<Int128> multiply_decimals(Decimal a, Decimal b, int scale);
std::optional<Int128> divide_decimals(Decimal a, Decimal b, int scale);
/// It has the sign of `a`.
std::optional<Int128> decimal_remainder(Decimal a, Decimal b, int scale);

/// The unscaled value in a decimal type, or nothing when its integer digits do not fit.
std::optional<Int128> fit_decimal(Decimal value, const Type& type);

/// The nearest double.
double decimal_to_double(Decimal value);

/// The decimal type that Hive uses when a value of `type` meets a decimal: `decimal(10,0)` for an int.
Type decimal_type_of(const Type& type);
/// A decimal type of at most 38 digits: where `precision` is more, the scale gives way, down to 6.
Type adjusted_decimal(int precision, int scale);

}  // namespace hq
