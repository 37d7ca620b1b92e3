#include "core/selection.hpp"

#include <algorithm>
#include <numeric>

namespace hq {

// One spare place lets a branch-free loop write past the last row that it keeps.
Selection::Selection(size_t size)
    : rows_(std::make_shared_for_overwrite<uint32_t[]>(size + 1)), size_(size) {}

Selection Selection::of(std::span<const uint32_t> rows) {
  Selection result(rows.size());
  std::ranges::copy(rows, result.data());
  return result;
}

Selection Selection::range(size_t begin, size_t count) {
  Selection result(count);
  std::iota(result.data(), result.data() + count, static_cast<uint32_t>(begin));
  return result;
}

Selection Selection::select(const Selection& places) const {
  Selection result(places.size());
  std::transform(places.begin(), places.end(), result.data(),
                 [rows = data()](uint32_t i) { return rows[i]; });
  return result;
}

}  // namespace hq
