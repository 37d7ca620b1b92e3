#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "serde/file_system.hpp"

namespace hq {

/// The data files of tables and partitions at one moment. A statement that reads only these sees nothing of
/// the appends that are committed while it runs.
class FileSnapshot {
 public:
  void add(const std::string& location) {
    if (!files_.contains(location)) {
      files_.emplace(location, list_data_files(location));
    }
  }

  /// A location that was not added is listed now.
  std::vector<FileStatus> files_in(const std::string& location) const {
    const auto found = files_.find(location);
    return found == files_.end() ? list_data_files(location) : found->second;
  }

 private:
  std::unordered_map<std::string, std::vector<FileStatus>> files_;
};

}  // namespace hq
