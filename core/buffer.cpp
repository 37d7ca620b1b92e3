#include "core/buffer.hpp"

#include <sys/mman.h>

#include "core/type.hpp"

namespace hq {

std::shared_ptr<void> allocate_buffer(size_t bytes) {
  constexpr size_t huge_page_bytes = size_t{2} << 20;
  std::shared_ptr<void> buffer = std::make_shared_for_overwrite<Int128[]>(bytes / sizeof(Int128) + 1);
  // Huge pages save most of the faults in filling a large buffer, and of the TLB misses in gathering from it.
  // Many systems give them only on request.
  if (void* start = buffer.get(); std::align(huge_page_bytes, huge_page_bytes, start, bytes) != nullptr) {
    madvise(start, bytes - bytes % huge_page_bytes, MADV_HUGEPAGE);
  }
  return buffer;
}

}  // namespace hq
