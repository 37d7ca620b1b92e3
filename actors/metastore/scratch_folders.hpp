#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "actors/metastore/file_lock.hpp"

namespace hq {

/// The folders from the first that is missing down to `path`.
std::vector<std::string> missing_folders(const std::string& path);

/// Hidden folders that must not outlive their process: staging, replaced files, temporary tables. Each is
/// noted in `.hq/scratch/`, beside a file that the process keeps locked for as long as it lives.
class ScratchFolders {
 public:
  explicit ScratchFolders(std::string warehouse);
  /// What has not been removed stays noted, for `remove_orphans` in a later process.
  ~ScratchFolders();

  /// Makes the folder and those above it, durably. It does nothing for a folder that it has made already.
  void make(const std::string& path);
  /// Removes a folder that `make` made; unless `keep_parents`, also the empty ones that were made for it.
  void remove(const std::string& path, bool keep_parents);

  /// Whether any process, live or dead, has notes.
  bool any_noted() const;
  /// Removes the folders of dead processes. The caller holds the write lock and has settled any intent, which
  /// might need them. A folder that cannot be removed is left for the next call.
  void remove_orphans();

 private:
  struct Scratch {
    std::string note;
    std::vector<std::string> parents;
  };

  void claim_name();
  void remove_noted(const std::string& note);

  std::string warehouse_;
  std::string notes_;
  /// The path of this object's lock file, with which the paths of its notes start.
  std::string owner_;
  std::optional<FileLock> alive_;
  uint64_t notes_written_ = 0;
  std::map<std::string, Scratch> made_;
};

}  // namespace hq
