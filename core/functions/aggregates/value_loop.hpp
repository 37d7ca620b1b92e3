#pragma once

#include <cstdint>

#include "core/vector.hpp"

namespace hq {

/// Calls `visit(row, value)` for each of the first `rows` rows that is not NULL. The common forms each get a
/// loop of their own, and all are inlined so that what `visit` captures can stay in registers.
template <class T, class Visit>
[[gnu::always_inline]] inline void for_each_value(const Vector& vector, size_t rows, Visit visit) {
  const T* values = vector.values<T>();
  const uint8_t* nulls = vector.nulls();
  const uint32_t* slots = vector.indices().data();
  if (vector.is_constant()) {
    const size_t present = nulls != nullptr && nulls[0] != 0 ? 0 : rows;
    for (size_t row = 0; row < present; ++row) {
      visit(row, values[0]);
    }
  } else if (nulls == nullptr && vector.is_flat()) {
    for (size_t row = 0; row < rows; ++row) {
      visit(row, values[row]);
    }
  } else if (nulls == nullptr) {
    for (size_t row = 0; row < rows; ++row) {
      visit(row, values[slots[row]]);
    }
  } else {
    const bool flat = vector.is_flat();
    for (size_t row = 0; row < rows; ++row) {
      const size_t slot = flat ? row : slots[row];
      if (nulls[slot] == 0) {
        visit(row, values[slot]);
      }
    }
  }
}

}  // namespace hq
