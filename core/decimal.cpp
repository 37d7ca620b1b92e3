#include "core/decimal.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>
#include <string>

#include "core/text_conversion.hpp"

namespace hq {
namespace {

/// Holds any dividend: 38 digits shifted by up to 76 more.
using Wide = boost::multiprecision::int512_t;

constexpr int max_digits = Type::max_precision;

std::optional<Int128> if_it_fits(Int128 value) {
  return fits_precision(value, max_digits) ? std::optional(value) : std::nullopt;
}

/// `value * 10^digits`, if 128 bits hold it.
std::optional<Int128> shift_left(Int128 value, int digits) {
  Int128 result = 0;
  if (digits > max_digits || __builtin_mul_overflow(value, power_of_ten(digits), &result)) {
    return value == 0 ? std::optional(value) : std::nullopt;
  }
  return result;
}

Wide wide_power(int exponent) {
  return boost::multiprecision::pow(Wide(10), static_cast<unsigned>(exponent));
}

Wide wide_at(Decimal value, int scale) {
  return Wide(value.unscaled) * wide_power(scale - value.scale);
}

/// `dividend * 10^shift / divisor`, rounded.
std::optional<Int128> wide_quotient(Wide dividend, Wide divisor, int shift) {
  const bool negative = (dividend < 0) != (divisor < 0);
  dividend = abs(dividend) * wide_power(std::max(shift, 0));
  divisor = abs(divisor) * wide_power(std::max(-shift, 0));
  const Wide quotient = (dividend + divisor / 2) / divisor;
  if (quotient >= Wide(power_of_ten(max_digits))) {
    return std::nullopt;
  }
  const auto magnitude = static_cast<Int128>(quotient);
  return negative ? -magnitude : magnitude;
}

template <class Integer>
Integer rounded_quotient(Integer dividend, Integer divisor) {
  const Integer quotient = dividend / divisor;
  const Integer remainder = dividend % divisor;
  const Integer magnitude = remainder < 0 ? -remainder : remainder;
  if (magnitude < divisor - magnitude) {
    return quotient;
  }
  return dividend < 0 ? quotient - 1 : quotient + 1;
}

}  // namespace

int digit_count(Int128 value) {
  int digits = 1;
  while (digits <= max_digits && !fits_precision(value, digits)) {
    ++digits;
  }
  return digits;
}

Decimal strip_trailing_zeros(Decimal value) {
  while (value.scale > 0 && value.unscaled % 10 == 0) {
    value = {value.unscaled / 10, value.scale - 1};
  }
  return value;
}

Int128 divide_half_up(Int128 dividend, Int128 divisor) {
  if (fits_int64(dividend) && fits_int64(divisor)) {
    return rounded_quotient(static_cast<int64_t>(dividend), static_cast<int64_t>(divisor));
  }
  return rounded_quotient(dividend, divisor);
}

std::optional<Int128> rescale(Decimal value, int scale) {
  if (scale >= value.scale) {
    const std::optional<Int128> shifted = shift_left(value.unscaled, scale - value.scale);
    return shifted ? if_it_fits(*shifted) : std::nullopt;
  }
  const int64_t dropped = int64_t{value.scale} - scale;
  return dropped > max_digits ? 0 : divide_half_up(value.unscaled, power_of_ten(static_cast<int>(dropped)));
}

std::optional<Int128> add_decimals(Decimal a, Decimal b, int scale) {
  const int common = std::max(a.scale, b.scale);
  const std::optional<Int128> left = shift_left(a.unscaled, common - a.scale);
  const std::optional<Int128> right = shift_left(b.unscaled, common - b.scale);
  if (Int128 sum = 0; left && right && !__builtin_add_overflow(*left, *right, &sum)) {
    return rescale({sum, common}, scale);
  }
  return wide_quotient(wide_at(a, common) + wide_at(b, common), 1, scale - common);
}

std::optional<Int128> multiply_decimals(Decimal a, Decimal b, int scale) {
  if (Int128 product = 0; !__builtin_mul_overflow(a.unscaled, b.unscaled, &product)) {
    return rescale({product, a.scale + b.scale}, scale);
  }
  return wide_quotient(Wide(a.unscaled) * Wide(b.unscaled), 1, scale - a.scale - b.scale);
}

std::optional<Int128> divide_decimals(Decimal a, Decimal b, int scale) {
  if (b.unscaled == 0) {
    return std::nullopt;
  }
  const int shift = scale - a.scale + b.scale;
  const int sign = b.unscaled < 0 ? -1 : 1;
  const std::optional<Int128> dividend = shift_left(a.unscaled * sign, std::max(shift, 0));
  const std::optional<Int128> divisor = shift_left(b.unscaled * sign, std::max(-shift, 0));
  if (dividend && divisor) {
    return if_it_fits(divide_half_up(*dividend, *divisor));
  }
  return wide_quotient(a.unscaled, b.unscaled, shift);
}

std::optional<Int128> decimal_remainder(Decimal a, Decimal b, int scale) {
  if (b.unscaled == 0) {
    return std::nullopt;
  }
  const int common = std::max(a.scale, b.scale);
  const std::optional<Int128> dividend = shift_left(a.unscaled, common - a.scale);
  const std::optional<Int128> divisor = shift_left(b.unscaled, common - b.scale);
  if (dividend && divisor) {
    return rescale({*dividend % *divisor, common}, scale);
  }
  return wide_quotient(wide_at(a, common) % wide_at(b, common), 1, scale - common);
}

std::optional<Int128> fit_decimal(Decimal value, const Type& type) {
  const std::optional<Int128> unscaled = rescale(value, type.scale());
  return unscaled && fits_precision(*unscaled, type.precision()) ? unscaled : std::nullopt;
}

double decimal_to_double(Decimal value) {
  // Doubles hold both operands exactly, so the one division rounds correctly.
  if (fits_precision(value.unscaled, 15) && value.scale <= Type::max_int64_precision) {
    return static_cast<double>(static_cast<int64_t>(value.unscaled)) /
           static_cast<double>(static_cast<int64_t>(power_of_ten(value.scale)));
  }
  std::string text;
  append_decimal(text, value);
  double result = 0;
  std::from_chars(text.data(), text.data() + text.size(), result);
  return result;
}

Type decimal_type_of(const Type& type) {
  switch (type.kind()) {
    case TypeKind::decimal:
      return type;
    case TypeKind::null:
      return Type::decimal(1, 0);
    case TypeKind::tinyint:
      return Type::decimal(3, 0);
    case TypeKind::smallint:
      return Type::decimal(5, 0);
    case TypeKind::integer:
      return Type::decimal(10, 0);
    case TypeKind::bigint:
      return Type::decimal(19, 0);
    default:
      return Type::decimal(max_digits, 18);
  }
}

Type adjusted_decimal(int precision, int scale) {
  if (precision <= max_digits) {
    return Type::decimal(precision, scale);
  }
  constexpr int least_scale = 6;
  const int integer_digits = precision - scale;
  return Type::decimal(max_digits, std::max(max_digits - integer_digits, std::min(scale, least_scale)));
}

}  // namespace hq
