#pragma once

#include "actors/metastore/intent.hpp"
#include "actors/metastore/trash.hpp"

namespace hq {

/// The part of a commit that is on object stores.
struct ObjectCommit {
  /// For `Intent::copies`.
  std::vector<std::pair<FileStatus, std::string>> copies;
  Intent sequel;
};

/// Takes that part out of `commit`, and leaves what renames can do.
ObjectCommit take_object_commit(Commit& commit, TrashEntry& trash);

}  // namespace hq
