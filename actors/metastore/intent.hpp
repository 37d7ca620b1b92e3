#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "actors/messages/catalog_requests.hpp"

namespace hq {

/// The file changes of a commit, in a form that can be undone from any point. Nothing in it deletes: what a
/// commit removes is only set aside.
struct Intent {
  struct Move {
    std::string from;
    std::string to;
    /// Of a user's own file: tells it from another that has got its name since. 0 for any other.
    int64_t modified = 0;
  };

  std::string statement_id;
  /// The folders that did not exist, each after those above it.
  std::vector<std::string> new_folders;
  /// From each removal to its place in a scratch folder or the trash.
  std::vector<Move> set_aside;
  std::vector<Move> renames;

  bool is_empty() const { return new_folders.empty() && set_aside.empty() && renames.empty(); }
  /// Makes the changes, in the order of the members, and syncs them.
  void apply() const;
  /// Takes back, and syncs, as much as `apply` did. It may itself be interrupted and run again.
  void undo() const;

  std::string encode(std::string_view warehouse) const;
  static Intent decode(std::string_view bytes, std::string_view warehouse);
};

}  // namespace hq
