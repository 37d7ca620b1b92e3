#pragma once

#include <cstddef>
#include <string_view>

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

void check_statement_bytes(size_t bytes);

/// The execution error begins with `subject`.
[[noreturn]] void refuse_record_bytes(std::string_view subject);

inline void check_record_bytes(size_t bytes, std::string_view subject) {
  if (bytes > max_record_bytes) [[unlikely]] {
    refuse_record_bytes(subject);
  }
}

}  // namespace hq
