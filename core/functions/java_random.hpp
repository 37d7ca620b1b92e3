#pragma once

#include <cstdint>

namespace hq {

/// Gives the same numbers as `java.util.Random` with the same seed.
class JavaRandom {
 public:
  explicit JavaRandom(int64_t seed) : state_(static_cast<uint64_t>(seed) ^ multiplier) {}

  /// At least 0 and less than 1.
  double next_double() {
    const uint64_t high = next_bits(26);
    return static_cast<double>((high << 27) + next_bits(27)) * 0x1p-53;
  }

 private:
  static constexpr uint64_t multiplier = 0x5DEECE66D;
  static constexpr int state_bits = 48;

  uint64_t next_bits(int bits) {
    state_ = ((state_ * multiplier) + 11) & ((uint64_t{1} << state_bits) - 1);
    return state_ >> (state_bits - bits);
  }

  uint64_t state_;
};

}  // namespace hq
