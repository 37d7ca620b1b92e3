#include "actors/tasks/shuffle/partitioner.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/hashing.hpp"

namespace hq {

Partitioner::Partitioner(size_t count, const Batch& sample, std::vector<SortOrder> orders)
    : orders_(std::move(orders)) {
  const EncodedKeys keys(sample.columns, orders_, sample.rows);
  const Selection sorted = keys.sorted_rows();
  for (size_t range = 1; range < count; ++range) {
    bounds_.emplace_back(keys[sorted[sample.rows * range / count]]);
  }
  bounds_.erase(std::unique(bounds_.begin(), bounds_.end()), bounds_.end());
  count_ = bounds_.size() + 1;
}

std::vector<uint32_t> Partitioner::partitions_of(const Batch& keys) const {
  std::vector<uint32_t> partitions(keys.rows);
  if (orders_.empty()) {
    std::vector<uint64_t> hashes(keys.rows);
    hash_rows(keys.columns, hashes);
    // The top bits, since hash tables use the low ones.
    std::ranges::transform(hashes, partitions.begin(),
                           [shift = 64 - std::countr_zero(count_)](uint64_t hash) { return hash >> shift; });
    return partitions;
  }
  const EncodedKeys encoded(keys.columns, orders_, keys.rows);
  for (size_t row = 0; row < keys.rows; ++row) {
    partitions[row] = static_cast<uint32_t>(std::upper_bound(bounds_.begin(), bounds_.end(), encoded[row]) -
                                            bounds_.begin());
  }
  return partitions;
}

}  // namespace hq
