#include "core/functions/math/digits.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "core/text_conversion.hpp"

namespace hq {
namespace {

void drop_trailing_zeros(Digits& number) {
  number.digits.erase(number.digits.find_last_not_of('0') + 1);
  if (number.digits.empty()) {
    number.point = 0;
  }
}

/// Reads `d.ddde+xx`.
Digits from_scientific(bool negative, std::string_view text) {
  const size_t e = text.find('e');
  Digits number{negative, std::string(text.substr(0, e)), parse_integer(text.substr(e + 1)).value_or(0) + 1};
  std::erase(number.digits, '.');
  drop_trailing_zeros(number);
  return number;
}

}  // namespace

Digits Digits::shortest(double value) {
  std::array<char, 32> text{};
  char* end =
      std::to_chars(text.data(), text.data() + text.size(), std::abs(value), std::chars_format::scientific)
          .ptr;
  return from_scientific(std::signbit(value), {text.data(), end});
}

Digits Digits::exact(double value) {
  constexpr int most_digits_of_a_double = 767;
  std::array<char, most_digits_of_a_double + 16> text{};
  char* end = std::to_chars(text.data(), text.data() + text.size(), std::abs(value),
                            std::chars_format::scientific, most_digits_of_a_double)
                  .ptr;
  return from_scientific(std::signbit(value), {text.data(), end});
}

Digits Digits::of(Decimal value) {
  Digits number{.negative = value.unscaled < 0};
  append_decimal(number.digits, {number.negative ? -value.unscaled : value.unscaled, 0});
  number.point = static_cast<int64_t>(number.digits.size()) - value.scale;
  drop_trailing_zeros(number);
  return number;
}

char Digits::at(int64_t index) const {
  return index >= 0 && index < static_cast<int64_t>(digits.size()) ? digits[static_cast<size_t>(index)] : '0';
}

void Digits::round(int64_t wanted, Rounding rounding) {
  if (wanted >= places()) {
    return;
  }
  const int64_t kept = point + wanted;
  const bool tie = at(kept) == '5' && wanted + 1 == places();
  const bool stays_even = tie && rounding == Rounding::half_even && (at(kept - 1) - '0') % 2 == 0;
  const bool up = rounding != Rounding::down && at(kept) >= '5' && !stays_even;
  digits.resize(static_cast<size_t>(std::max<int64_t>(kept, 0)));
  if (up) {
    digits.erase(digits.find_last_not_of('9') + 1);
    if (digits.empty()) {
      digits = "1";
      ++point;
    } else {
      ++digits.back();
    }
  }
  drop_trailing_zeros(*this);
}

double Digits::to_double() const {
  if (digits.empty()) {
    return 0;
  }
  // Written without a point, so that the locale plays no part.
  const double magnitude = std::strtod((digits + 'e' + std::to_string(-places())).c_str(), nullptr);
  return negative ? -magnitude : magnitude;
}

}  // namespace hq
