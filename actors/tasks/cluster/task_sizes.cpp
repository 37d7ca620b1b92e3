#include "actors/tasks/cluster/task_sizes.hpp"

#include <algorithm>
#include <numeric>

namespace hq {

size_t TaskSizes::tasks_for(uint64_t bytes) const {
  const uint64_t least_bytes = std::max<uint64_t>(1, task_bytes / 16);
  const size_t needed = (bytes + task_bytes - 1) / task_bytes;
  // Whole waves, so that no core waits for the last task of another.
  return needed > cores ? (needed + cores - 1) / cores * cores
                        : std::clamp<size_t>(bytes / least_bytes, 1, cores);
}

std::vector<size_t> TaskSizes::group(std::span<const uint64_t> sizes) const {
  const uint64_t total = std::reduce(sizes.begin(), sizes.end(), uint64_t{0});
  const double share = static_cast<double>(total) / static_cast<double>(tasks_for(total));
  std::vector<size_t> ends;
  double before = 0;
  size_t open_task = 0;
  for (size_t item = 0; item < sizes.size(); ++item) {
    const auto size = static_cast<double>(sizes[item]);
    // An item goes to the task in whose share its middle lies.
    const size_t task = size == 0 ? open_task : static_cast<size_t>((before + size / 2) / share);
    if (ends.empty() || task != open_task) {
      ends.emplace_back();
    }
    ends.back() = item + 1;
    open_task = task;
    before += size;
  }
  return ends;
}

}  // namespace hq
