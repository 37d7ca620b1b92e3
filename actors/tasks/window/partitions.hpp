#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/vector.hpp"

namespace hq {

/// The rows from `begin` up to, but without, `end`.
struct RowRange {
  uint32_t begin = 0;
  uint32_t end = 0;

  uint32_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
  friend bool operator==(RowRange, RowRange) = default;
};

/// Whole partitions, one after the other and each in order: what window functions are computed on.
struct Partitions {
  size_t rows = 0;
  std::vector<RowRange> ranges;
  /// By row, the rows of its partition that have the same order keys.
  std::vector<RowRange> peers;
  /// Flat.
  std::span<const Vector> order_keys;
};

/// Sets `starts[i]` where row i differs from the row before it in any of the flat keys.
void mark_key_changes(std::span<const Vector> keys, std::span<uint8_t> starts);

/// `starts` is 1 for each partition's first row.
Partitions find_partitions(std::vector<uint8_t> starts, std::span<const Vector> order_keys);

}  // namespace hq
