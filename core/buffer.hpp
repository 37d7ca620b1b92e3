#pragma once

#include <cstddef>
#include <memory>

namespace hq {

/// Uninitialized memory, aligned for any storage.
std::shared_ptr<void> allocate_buffer(size_t bytes);

}  // namespace hq
