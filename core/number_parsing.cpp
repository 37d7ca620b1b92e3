// The parsers of text_conversion.hpp for booleans and numbers.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <string>

#include "core/ascii.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

/// Takes a sign off the front, and tells whether it was a minus.
bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) {
    text.remove_prefix(1);
  }
  return negative;
}

std::string_view take_digits(std::string_view& text) {
  size_t count = 0;
  while (count < text.size() && is_digit(text[count])) {
    ++count;
  }
  const std::string_view digits(text.data(), count);
  text.remove_prefix(count);
  return digits;
}

uint64_t largest_integer(TypeKind kind) {
  switch (kind) {
    case TypeKind::tinyint:
      return INT8_MAX;
    case TypeKind::smallint:
      return INT16_MAX;
    case TypeKind::integer:
      return INT32_MAX;
    default:
      return INT64_MAX;
  }
}

template <class Float>
std::optional<Float> parse_magnitude(std::string_view text) {
  if (text.empty() || (!is_digit(text[0]) && text[0] != '.')) {
    if (text == "NaN") {
      return std::numeric_limits<Float>::quiet_NaN();
    }
    return text == "Infinity" ? std::optional(std::numeric_limits<Float>::infinity()) : std::nullopt;
  }
  if (const char last = text.back(); last == 'd' || last == 'D' || last == 'f' || last == 'F') {
    text.remove_suffix(1);
  }
  const bool hex = text.size() > 2 && (text.starts_with("0x") || text.starts_with("0X")) && text[2] != '-' &&
                   text.find_first_of("pP") != std::string_view::npos;
  const char* end = text.data() + text.size();
  Float value = 0;
  const auto [stop, error] = std::from_chars(text.data() + (hex ? 2 : 0), end, value,
                                             hex ? std::chars_format::hex : std::chars_format::general);
  if (stop != end || error == std::errc::invalid_argument) {
    return std::nullopt;
  }
  if (error == std::errc::result_out_of_range) {
    return std::strtod(std::string(text).c_str(), nullptr) > 1 ? std::numeric_limits<Float>::infinity() : 0;
  }
  return value;
}

template <class Float>
std::optional<double> parse_floating(std::string_view text) {
  text = trim(text);
  const bool negative = take_sign(text);
  const std::optional<Float> magnitude = parse_magnitude<Float>(text);
  if (!magnitude) {
    return std::nullopt;
  }
  return negative && !std::isnan(*magnitude) ? -*magnitude : *magnitude;
}

/// A decimal number as it is written.
struct WrittenDecimal {
  bool negative = false;
  std::string_view integer;
  std::string_view fraction;
  int64_t exponent = 0;

  int64_t size() const { return static_cast<int64_t>(integer.size() + fraction.size()); }
  /// How many digits stand before the point once the exponent has moved it.
  int64_t point() const { return static_cast<int64_t>(integer.size()) + exponent; }

  int digit(int64_t index) const {
    if (index < 0 || index >= size()) {
      return 0;
    }
    const auto place = static_cast<size_t>(index);
    return (place < integer.size() ? integer[place] : fraction[place - integer.size()]) - '0';
  }

  std::optional<Int128> unscaled(int precision, int scale) const {
    const int64_t count = point() + scale;
    const Int128 full = power_of_ten(precision - 1);
    Int128 value = 0;
    for (int64_t index = 0; index < count; ++index) {
      if (value >= full) {
        return std::nullopt;
      }
      value = value * 10 + digit(index);
    }
    value += digit(count) >= 5 ? 1 : 0;
    return fits_precision(value, precision) ? std::optional(negative ? -value : value) : std::nullopt;
  }
};

std::optional<WrittenDecimal> scan_decimal(std::string_view text) {
  constexpr int64_t largest_exponent = 99;
  text = trim(text);
  WrittenDecimal number;
  number.negative = take_sign(text);
  number.integer = take_digits(text);
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    number.fraction = take_digits(text);
  }
  if (text.starts_with('e') || text.starts_with('E')) {
    const std::optional<int64_t> exponent = parse_integer(text.substr(1), TypeKind::integer);
    if (!exponent || *exponent > largest_exponent || text.find('.') != std::string_view::npos) {
      return std::nullopt;
    }
    number.exponent = *exponent;
    text = {};
  }
  return text.empty() && number.size() > 0 ? std::optional(number) : std::nullopt;
}

}  // namespace

std::optional<bool> parse_boolean(std::string_view text, bool extended) {
  if (equals_ignoring_case(text, "true") || (extended && (text == "t" || text == "T" || text == "1"))) {
    return true;
  }
  if (equals_ignoring_case(text, "false") || (extended && (text == "f" || text == "F" || text == "0"))) {
    return false;
  }
  return std::nullopt;
}

std::optional<int64_t> parse_integer(std::string_view text, TypeKind kind) {
  const bool negative = take_sign(text);
  const std::string_view digits = take_digits(text);
  bool has_digits = !digits.empty();
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    has_digits |= !take_digits(text).empty();
  }
  if (!has_digits || !text.empty()) {
    return std::nullopt;
  }
  uint64_t magnitude = 0;
  for (const char digit : digits) {
    if (magnitude > INT64_MAX / 10) {
      return std::nullopt;
    }
    magnitude = magnitude * 10 + static_cast<uint64_t>(digit - '0');
  }
  if (magnitude > largest_integer(kind) + (negative ? 1 : 0)) {
    return std::nullopt;
  }
  return static_cast<int64_t>(negative ? 0 - magnitude : magnitude);
}

std::optional<double> parse_double(std::string_view text) {
  return parse_floating<double>(text);
}

std::optional<double> parse_float(std::string_view text) {
  return parse_floating<float>(text);
}

std::optional<Int128> parse_decimal(std::string_view text, const Type& type) {
  const std::optional<WrittenDecimal> number = scan_decimal(text);
  return number ? number->unscaled(type.precision(), type.scale()) : std::nullopt;
}

std::optional<Decimal> parse_decimal(std::string_view text) {
  const std::optional<WrittenDecimal> number = scan_decimal(text);
  if (!number) {
    return std::nullopt;
  }
  const int64_t written_scale = std::clamp<int64_t>(number->size() - number->point(), 0, Type::max_precision);
  for (auto scale = static_cast<int>(written_scale); scale >= 0; --scale) {
    if (const std::optional<Int128> unscaled = number->unscaled(Type::max_precision, scale)) {
      return strip_trailing_zeros({*unscaled, scale});
    }
  }
  return std::nullopt;
}

}  // namespace hq
