#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "actors/metastore/lmdb_store.hpp"

namespace hq {

/// What one commit puts in the trash. That is a folder in `.hq/trash`, in which files keep their paths; for
/// files on another file system it is a hidden folder beside them.
class TrashEntry {
 public:
  /// `name` is unique among commits and safe in a file name.
  TrashEntry(std::string warehouse, const std::string& name, int64_t minutes);

  /// Where a file or folder goes.
  std::string place_for(const std::string& path);
  /// Notes the folders in the catalog, if there are any.
  void record(KeyValues& entries) const;

 private:
  std::string warehouse_;
  std::string name_;
  int64_t expiry_;
  std::set<std::string> folders_;
};

bool has_expired_trash(KeyValues& entries);
/// The caller holds the write lock. What cannot be removed is left for the next call.
void remove_expired_trash(LmdbStore& store, const std::string& warehouse) noexcept;

}  // namespace hq
