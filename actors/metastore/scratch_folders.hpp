#pragma once

#include <cstdint>
#include <functional>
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
  using InUse = std::function<bool(const std::string& folder)>;

  /// `is_in_use` picks the folders that were made above a scratch folder, but stay since a commit has come to
  /// need them.
  ScratchFolders(std::string warehouse, InUse is_in_use);
  /// What has not been removed stays noted, for `remove_orphans` in a later process.
  ~ScratchFolders();

  /// Makes the folder and those above it, durably. It does nothing for a folder that it has made already,
  /// unless that is due for removal: then it starts afresh.
  void make(const std::string& path);
  /// Removes a folder that `make` made; unless `keep_parents`, also the empty ones that were made for it. If
  /// that fails, it is tried again by `resume_removals`.
  void remove(const std::string& path, bool keep_parents) noexcept;
  /// Between these two, `remove` only notes what is due.
  void suspend_removals() { is_suspended_ = true; }
  void resume_removals() noexcept;

  /// Whether any process, live or dead, has notes.
  bool any_noted() const;
  /// Removes the folders of dead processes. The caller holds the write lock and has settled any intent, which
  /// might need them. A folder that cannot be removed is left for the next call.
  void remove_orphans();
  /// The folders of all processes.
  std::vector<std::string> all_noted() const;

 private:
  struct Scratch {
    std::string note;
    std::vector<std::string> parents;
    /// Whether it is to be removed.
    bool is_due = false;
  };

  void claim_name();
  void remove_now(const std::string& path);
  void remove_noted(const std::string& note);
  void remove_folder(const std::string& path, std::vector<std::string> parents) const;

  std::string warehouse_;
  std::string notes_;
  InUse is_in_use_;
  /// The path of this object's lock file, with which the paths of its notes start.
  std::string owner_;
  std::optional<FileLock> alive_;
  uint64_t notes_written_ = 0;
  std::map<std::string, Scratch> made_;
  bool is_suspended_ = false;
};

}  // namespace hq
