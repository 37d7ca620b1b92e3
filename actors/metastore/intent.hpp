#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "actors/messages/catalog_requests.hpp"
#include "serde/file_system.hpp"

namespace hq {

/// The file changes of a commit, in a form that can be undone from any point. Nothing in it deletes: what a
/// commit removes is only set aside. An object store cannot rename, so there files are copied before the
/// commit, and the rest is left to a second intent, the sequel, which the commit stores in the place of this
/// one.
struct Intent {
  struct Move {
    std::string from;
    std::string to;
    /// Of a user's own file: tells it from another that has got its name since. 0 for any other.
    int64_t modified = 0;
  };

  struct LateRemoval {
    std::string path;
    /// Those at or below it before the commit. Only they go.
    std::vector<FileStatus> files;
  };

  std::string statement_id;
  /// The folders that did not exist, each after those above it.
  std::vector<std::string> new_folders;
  /// From each removal to its place in a scratch folder or the trash.
  std::vector<Move> set_aside;
  std::vector<Move> renames;
  /// Of files within an object store, to names that are free.
  std::vector<std::pair<FileStatus, std::string>> copies;
  /// All that a sequel holds.
  std::vector<LateRemoval> late_removals;

  bool is_empty() const;
  bool is_remote() const;
  /// Makes the changes, in the order of the members, and syncs them.
  void apply() const;
  /// Takes back, and syncs, as much as `apply` did; a sequel it carries out. It may itself be interrupted and
  /// run again.
  void undo() const;

  std::string encode(std::string_view warehouse) const;
  static Intent decode(std::string_view bytes, std::string_view warehouse);
};

}  // namespace hq
