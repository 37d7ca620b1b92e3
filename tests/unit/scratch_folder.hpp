#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "serde/file_system.hpp"

namespace hq {

/// A folder that goes with all in it when the test ends.
class ScratchFolder {
 public:
  ScratchFolder() : path_(std::filesystem::temp_directory_path() / "hq-test-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
      throw std::runtime_error("cannot make " + path_);
    }
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::filesystem::remove_all(path_); }

  const std::string& path() const { return path_; }

  /// Writes a file in the place of any of that name. It is not synced, as hundreds of them would be slow.
  FileStatus put(const std::string& name, std::string_view content) const {
    const std::string file = child_path(path_, name);
    local_file_system().remove_tree(file);
    local_file_system().create(file)->append(content);
    return {.path = file, .size = content.size()};
  }

 private:
  std::string path_;
};

}  // namespace hq
