#pragma once

#include <cstddef>
#include <memory>

#include "core/type.hpp"

namespace hq {

/// Uninitialized memory, aligned for any storage.
inline std::shared_ptr<void> allocate_buffer(size_t bytes) {
  return std::make_shared_for_overwrite<Int128[]>(bytes / sizeof(Int128) + 1);
}

}  // namespace hq
