#pragma once

#include <string>

#include "actors/messages/catalog.hpp"

namespace hq {

/// A hidden folder in which files wait for a commit. It goes with this object, or after its process has died.
class StagingFolder {
 public:
  /// Makes it in `parent`, and `parent` too if need be. `number` tells it from the statement's others there.
  StagingFolder(Catalog& catalog, const std::string& parent, size_t number = 0);
  ~StagingFolder();
  StagingFolder(const StagingFolder&) = delete;
  StagingFolder& operator=(const StagingFolder&) = delete;

  const std::string& path() const { return path_; }
  /// Copies a file to a new, synced one in the folder, and returns that one's path.
  std::string copy_in(const std::string& file);
  /// Lets the folders that were made for this one stay, even if they are empty.
  void keep_parent() { keep_parent_ = true; }

 private:
  Catalog& catalog_;
  std::string path_;
  size_t copies_ = 0;
  bool keep_parent_ = false;
};

/// Removes a folder that `request::MakeScratch` made. If that fails, a later process does it.
void remove_staging(Catalog& catalog, const std::string& path, bool keep_parents) noexcept;

}  // namespace hq
