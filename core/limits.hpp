#pragma once

#include <cstddef>

// The limits that several parts of hq share. docs/limits.md lists all.
namespace hq {

inline constexpr size_t max_statement_bytes = size_t{64} << 20;

/// Of one row in a file of any format, after decompression.
inline constexpr size_t max_record_bytes = size_t{256} << 20;
/// Of a part of a file that holds several records and is decoded whole. A writer closes such a part once it
/// is full, so it may hold the largest record after others.
inline constexpr size_t max_block_bytes = max_record_bytes + (size_t{64} << 20);

/// Of SQL, JSON and types, as they are written.
inline constexpr size_t max_nesting = 1000;

/// The stack of each of the engine's threads. Code recurses freely over syntax trees, types, expressions and
/// plans: each refuses to be built deeper than a quarter of this can hold.
inline constexpr size_t engine_stack_bytes = size_t{32} << 20;

}  // namespace hq
