#pragma once

#include <cstdint>
#include <string>

#include "core/decimal.hpp"

namespace hq {

enum class Rounding : uint8_t { half_up, half_even, down };

/// A finite number of any size as decimal digits: `0.digits` times ten to the power of `point`.
struct Digits {
  bool negative = false;
  /// With no zero at either end; none for zero.
  std::string digits;
  int64_t point = 0;

  /// The fewest digits that tell the double from all others, which are those that it prints with.
  static Digits shortest(double value);
  /// All digits of the binary value.
  static Digits exact(double value);
  static Digits of(Decimal value);

  /// Keeps `places` digits after the point; a negative number clears digits before it.
  void round(int64_t places, Rounding rounding);
  /// Counts from the first digit. '0' outside the digits.
  char at(int64_t index) const;
  /// How many digits follow the point; negative if zeros precede it.
  int64_t places() const { return static_cast<int64_t>(digits.size()) - point; }
  double to_double() const;
};

}  // namespace hq
