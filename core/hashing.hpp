#pragma once

#include <cstdint>
#include <span>

#include "core/vector.hpp"

// Hashing and equality of keys, for hash tables and shuffles. NULL equals NULL here, NaN equals NaN, 0.0
// equals -0.0, and a narrow decimal equals its wide form. This is not Hive's `hash()`, and is never stored.
namespace hq {

/// Spreads each bit of `value` over all 64.
inline uint64_t mix(uint64_t value) {
  const UInt128 product = UInt128{value ^ 0x2D358DCCAA6C78A5} * 0x9E3779B97F4A7C15;
  return static_cast<uint64_t>(product >> 64) ^ static_cast<uint64_t>(product);
}

/// One hash for each row of the key columns.
void hash_rows(std::span<const Vector> keys, std::span<uint64_t> hashes);

/// Sets `differs[i]` where row `a_rows[i]` of `a` is not row `b_rows[i]` of `b`, and leaves the others.
/// Both vectors are flat.
void mark_differences(const Vector& a, const uint32_t* a_rows, const Vector& b, const uint32_t* b_rows,
                      std::span<uint8_t> differs);

}  // namespace hq
