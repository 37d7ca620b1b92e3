#include "actors/tasks/window/partitions.hpp"

#include <algorithm>

#include "core/hashing.hpp"

namespace hq {
namespace {

template <class Visit>
void for_each_run(std::span<const uint8_t> starts, Visit visit) {
  uint32_t begin = 0;
  for (uint32_t row = 1; row <= starts.size(); ++row) {
    if (row == starts.size() || starts[row] != 0) {
      visit(RowRange{begin, row});
      begin = row;
    }
  }
}

}  // namespace

void mark_key_changes(std::span<const Vector> keys, std::span<uint8_t> starts) {
  const Selection rows = Selection::range(0, starts.size());
  for (const Vector& key : keys) {
    mark_differences(key, rows.data(), key, rows.data() + 1, starts.subspan(1));
  }
}

Partitions find_partitions(std::vector<uint8_t> starts, std::span<const Vector> order_keys) {
  Partitions partitions{.rows = starts.size(), .order_keys = order_keys};
  for_each_run(starts, [&](RowRange range) { partitions.ranges.push_back(range); });
  mark_key_changes(order_keys, starts);
  partitions.peers.resize(starts.size());
  for_each_run(starts,
               [&](RowRange peers) { std::fill_n(&partitions.peers[peers.begin], peers.size(), peers); });
  return partitions;
}

}  // namespace hq
