#include "core/string_heap.hpp"

#include <algorithm>

#include "core/limits.hpp"

namespace hq {

void StringHeap::grow(size_t at_least) {
  check_record_bytes(at_least, "A string");
  // Most heaps hold a few constants, so blocks start small and double.
  constexpr size_t smallest_block = 256;
  constexpr size_t largest_block = size_t{256} << 10;
  free_ = std::max(at_least, std::clamp(bytes_, smallest_block, largest_block));
  blocks_.push_back(std::make_unique_for_overwrite<char[]>(free_));
  next_ = blocks_.back().get();
  bytes_ += free_;
}

}  // namespace hq
