#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "actors/tasks/sink/sink_file.hpp"

namespace hq {

/// The files of a work's dynamic partitions. A partition that gets few rows from each task has one file for
/// all of them, which saves merging many small ones. Thread-safe.
class PartitionFiles {
 public:
  struct SharedFile {
    std::mutex mutex;
    /// Made by the first task that has rows.
    std::unique_ptr<SinkFile> output;
  };

  /// A number for a new file in `folder`.
  size_t next_number(const std::string& folder);
  SharedFile& shared_file(const std::string& folder);

  // When all the work's tasks are done:
  size_t shared_count() const { return shared_.size(); }
  /// Finishes a shared file. False if none was left.
  bool finish_next(const StatementContext& context);

 private:
  struct Folder {
    size_t files = 0;
    SharedFile* shared = nullptr;
  };

  std::mutex mutex_;
  std::map<std::string, Folder> folders_;
  std::deque<SharedFile> shared_;
  std::atomic<size_t> finished_ = 0;
};

}  // namespace hq
