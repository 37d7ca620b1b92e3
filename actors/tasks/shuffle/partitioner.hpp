#pragma once

#include <optional>
#include <vector>

#include "core/batch.hpp"
#include "core/sort_key.hpp"

namespace hq {

/// Gives rows with equal keys the same partition. Immutable.
class Partitioner {
 public:
  /// By hash. `count` is a power of two, and at least 2.
  explicit Partitioner(size_t count) : count_(count) {}
  /// By ascending ranges that each hold about as many of the sample's keys. There may be fewer than `count`.
  Partitioner(size_t count, const Batch& sample, std::vector<SortOrder> orders);

  size_t count() const { return count_; }
  std::vector<uint32_t> partitions_of(const Batch& keys) const;

 private:
  size_t count_;
  std::vector<SortOrder> orders_;
  /// The first encoded key of each range but the first.
  std::optional<EncodedKeys> bounds_;
};

}  // namespace hq
