#include "core/decimal.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <boost/test/unit_test.hpp>
#include <random>

#include "core/text_conversion.hpp"

namespace hq {
namespace {

using Unbounded =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

Unbounded ten_to(int exponent) {
  return pow(Unbounded(10), static_cast<unsigned>(exponent));
}

/// A fraction at a scale, as the functions under test are to give it.
std::optional<Int128> rounded_fraction(const Unbounded& numerator, const Unbounded& denominator, int scale) {
  if (denominator == 0) {
    return std::nullopt;
  }
  const Unbounded magnitude =
      (2 * abs(numerator) * ten_to(scale) + abs(denominator)) / (2 * abs(denominator));
  if (magnitude >= ten_to(Type::max_precision)) {
    return std::nullopt;
  }
  return static_cast<Int128>(magnitude) * numerator.sign() * denominator.sign();
}

/// Of any length, and rich in the digits that make carries and ties.
Decimal random_decimal(std::mt19937& random) {
  constexpr std::string_view digits = "0001234555678999";
  Decimal value{.scale = static_cast<int>(random() % 39)};
  for (size_t count = random() % 39; count > 0; --count) {
    value.unscaled = value.unscaled * 10 + (digits[random() % digits.size()] - '0');
  }
  value.unscaled *= random() % 2 == 0 ? 1 : -1;
  return value;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(decimal)

BOOST_AUTO_TEST_CASE(arithmetic_agrees_with_unbounded_integers) {
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    const Decimal a = random_decimal(random);
    const Decimal b = random_decimal(random);
    const auto scale = static_cast<int>(random() % 39);
    const Unbounded unit = ten_to(a.scale + b.scale);
    const Unbounded x = a.unscaled * ten_to(b.scale);
    const Unbounded y = b.unscaled * ten_to(a.scale);
    BOOST_TEST_CONTEXT(x << " and " << y << " over " << unit << " at scale " << scale) {
      BOOST_CHECK(rescale(a, scale) == rounded_fraction(x, unit, scale));
      BOOST_CHECK(add_decimals(a, b, scale) == rounded_fraction(x + y, unit, scale));
      BOOST_CHECK(multiply_decimals(a, b, scale) == rounded_fraction(x * y, unit * unit, scale));
      BOOST_CHECK(divide_decimals(a, b, scale) == rounded_fraction(x, y, scale));
      BOOST_CHECK(decimal_remainder(a, b, scale) ==
                  (y == 0 ? std::nullopt : rounded_fraction(x % y, unit, scale)));
    }
  }
}

BOOST_AUTO_TEST_CASE(parsing_rounds_as_a_cast_does) {
  std::mt19937 random(2);
  for (int round = 0; round < 5000; ++round) {
    const Decimal value = random_decimal(random);
    const auto precision = static_cast<int>(1 + random() % 38);
    const Type type = Type::decimal(precision, static_cast<int>(random() % 39) % (precision + 1));
    std::string text;
    append_decimal(text, value);
    BOOST_CHECK_MESSAGE(parse_decimal(text, type) == fit_decimal(value, type), text << " as " << type.name());
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq
