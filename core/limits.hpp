#pragma once

#include <cstddef>

// The limits that several parts of hq share. docs/limits.md lists all.
namespace hq {

inline constexpr size_t max_statement_bytes = size_t{64} << 20;

/// Of one value, of one row in a file, and of a block of rows that is decoded whole; after decompression.
inline constexpr size_t max_record_bytes = size_t{256} << 20;

/// Of SQL, JSON and types, as they are written.
inline constexpr size_t max_nesting = 1000;

/// The stack of each of the engine's threads. Code recurses freely over syntax trees, types, expressions and
/// plans: each refuses to be built deeper than a quarter of this can hold.
inline constexpr size_t engine_stack_bytes = size_t{32} << 20;

}  // namespace hq
