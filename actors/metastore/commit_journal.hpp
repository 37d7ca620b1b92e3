#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "actors/messages/catalog_requests.hpp"
#include "actors/metastore/intent.hpp"
#include "actors/metastore/lmdb_store.hpp"
#include "actors/metastore/scratch_folders.hpp"
#include "actors/metastore/trash.hpp"

namespace hq {

/// Makes a commit's files and records change together. It stores the intent, changes the files, and then
/// changes the records and drops the intent in one transaction, which is the moment of the commit. Only the
/// holder of the write lock calls `commit`, `undo_files` or `recover`, so an intent that it finds was
/// interrupted.
class CommitJournal {
 public:
  CommitJournal(std::string warehouse, LmdbStore& store, ScratchFolders& scratch);

  /// `change_records` stands for `commit.changes`. `name` is unique among commits and safe in a file name.
  void commit(const Commit& commit, const std::string& name,
              const std::function<void(KeyValues&)>& change_records);

  /// The statement whose commit is under way or was interrupted.
  std::optional<std::string> intent_owner();
  bool intent_is_remote();
  /// Puts the files of an interrupted commit back, which is all that a reader needs, and works on a full
  /// disk. Tells whether there was one.
  bool undo_files();
  /// Does so, and drops the intent.
  void recover();

 private:
  Intent plan(const Commit& commit, const std::string& name, std::set<std::string>& bins, TrashEntry& trash);
  std::optional<Intent> stored_intent();
  void attempt_sequel() noexcept;
  bool settle_failure(int64_t count_before);
  void clean_up(const std::set<std::string>& bins, const std::vector<std::string>& vacated_folders) noexcept;

  std::string warehouse_;
  LmdbStore& store_;
  ScratchFolders& scratch_;
  /// Whether a commit of this journal failed in a way that `recover` has still to settle.
  bool is_unsettled_ = false;
};

}  // namespace hq
