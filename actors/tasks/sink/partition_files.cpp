#include "actors/tasks/sink/partition_files.hpp"

#include <utility>

namespace hq {

size_t PartitionFiles::next_number(const std::string& folder) {
  const std::scoped_lock lock(mutex_);
  return folders_[folder].files++;
}

PartitionFiles::SharedFile& PartitionFiles::shared_file(const std::string& folder) {
  const std::scoped_lock lock(mutex_);
  SharedFile*& file = folders_[folder].shared;
  if (file == nullptr) {
    file = &shared_.emplace_back();
  }
  return *file;
}

bool PartitionFiles::finish_next(const StatementContext& context) {
  const size_t next = finished_++;
  if (next >= shared_.size()) {
    return false;
  }
  std::exchange(shared_[next].output, nullptr)->finish(context);
  return true;
}

}  // namespace hq
