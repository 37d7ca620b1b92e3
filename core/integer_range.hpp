#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "core/vector.hpp"

namespace hq {

/// The integers from `minimum` on, for structures that index an array by a key.
struct IntegerRange {
  int64_t minimum = 0;
  uint64_t size = 0;

  /// The place of `value` in the range, or `size` for a value outside.
  uint64_t place(int64_t value) const {
    return std::min(static_cast<uint64_t>(value) - static_cast<uint64_t>(minimum), size);
  }
};

/// The range of a flat vector's values, if its type is held in 64-bit integers and the range has at most
/// `most` places.
inline std::optional<IntegerRange> dense_range(const Vector& keys, uint64_t most) {
  if (keys.type().storage() != Storage::int64 || keys.storage() != Storage::int64) {
    return {};
  }
  const int64_t* values = keys.values<int64_t>();
  const uint8_t* nulls = keys.nulls();
  int64_t minimum = INT64_MAX;
  int64_t maximum = INT64_MIN;
  for (size_t row = 0; row < keys.size(); ++row) {
    if (nulls == nullptr || nulls[row] == 0) {
      minimum = std::min(minimum, values[row]);
      maximum = std::max(maximum, values[row]);
    }
  }
  if (maximum < minimum) {
    return IntegerRange{};
  }
  const uint64_t distance = static_cast<uint64_t>(maximum) - static_cast<uint64_t>(minimum);
  return distance < most ? std::optional(IntegerRange{minimum, distance + 1}) : std::nullopt;
}

}  // namespace hq
