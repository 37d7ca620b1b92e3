#pragma once

#include <functional>
#include <set>
#include <string>

#include "actors/messages/catalog_requests.hpp"
#include "actors/metastore/intent.hpp"
#include "actors/metastore/lmdb_store.hpp"
#include "actors/metastore/scratch_folders.hpp"

namespace hq {

/// Makes a commit's files and records change together. It stores the intent, changes the files, and then
/// changes the records and drops the intent in one transaction, which is the moment of the commit. Only the
/// holder of the write lock calls `commit` or `recover`, so an intent that the holder finds was interrupted.
class CommitJournal {
 public:
  CommitJournal(std::string warehouse, LmdbStore& store, ScratchFolders& scratch);

  /// `change_records` stands for `commit.changes`. `name` is unique among commits and safe in a file name.
  void commit(const Commit& commit, const std::string& name,
              const std::function<void(KeyValues&)>& change_records);

  /// Whether a commit is under way or was interrupted.
  bool has_intent();
  /// Undoes an interrupted commit, if there is one.
  void recover();

 private:
  Intent plan(const Commit& commit, const std::string& name, std::set<std::string>& bins);
  void clean_up(const std::set<std::string>& bins, const std::vector<std::string>& vacated_folders) noexcept;

  std::string warehouse_;
  LmdbStore& store_;
  ScratchFolders& scratch_;
};

}  // namespace hq
