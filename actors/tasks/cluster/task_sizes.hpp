#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace hq {

/// How work is cut into Spark's tasks.
struct TaskSizes {
  /// Each pair of a writer and a reader costs the driver a few bytes, and the shuffle a block.
  static constexpr size_t most_keys = 4096;

  uint64_t task_bytes = 1;
  size_t cores = 1;

  /// One for each `task_bytes`; or one a core, as long as each gets a sixteenth of that.
  size_t tasks_for(uint64_t bytes) const;
  /// Joins neighbours into tasks of about equal size, and returns where each ends. None is without an item.
  std::vector<size_t> group(std::span<const uint64_t> sizes) const;
};

}  // namespace hq
