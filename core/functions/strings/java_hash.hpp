#pragma once

#include <cstdint>

#include "core/vector.hpp"

// The hash codes that Hive computes, bit for bit. They decide which file a row of a bucketed table is in, so
// Hive's oddities are kept. NULL hashes to 0.
namespace hq {

/// That of `hash()` and of bucketing version 1.
uint32_t java_hash(const Vector& values, size_t row);

/// That of `murmur_hash()` and of bucketing version 2.
uint32_t murmur_hash(const Vector& values, size_t row);

}  // namespace hq
