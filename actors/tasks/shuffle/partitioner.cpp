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
  std::vector<uint32_t> firsts;
  for (size_t range = 1; range < count; ++range) {
    const uint32_t row = sorted[sample.rows * range / count];
    if (firsts.empty() || keys[firsts.back()] != keys[row]) {
      firsts.push_back(row);
    }
  }
  bounds_.emplace(sample.select(Selection::of(firsts)).columns, orders_, firsts.size());
  count_ = firsts.size() + 1;
}

std::vector<uint32_t> Partitioner::partitions_of(const Batch& keys) const {
  if (bounds_) {
    return EncodedKeys(keys.columns, orders_, keys.rows).ranges_among(*bounds_);
  }
  std::vector<uint64_t> hashes(keys.rows);
  hash_rows(keys.columns, hashes);
  std::vector<uint32_t> partitions(keys.rows);
  // The top bits, since hash tables use the low ones.
  std::ranges::transform(hashes, partitions.begin(),
                         [shift = 64 - std::countr_zero(count_)](uint64_t hash) { return hash >> shift; });
  return partitions;
}

}  // namespace hq
