#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "actors/messages/catalog_requests.hpp"
#include "actors/metastore/catalog_records.hpp"
#include "actors/metastore/commit_journal.hpp"
#include "actors/metastore/file_lock.hpp"
#include "actors/metastore/lock_manager.hpp"

namespace hq {

/// How far a request that waits has come.
struct RequestWait {
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  /// Whether its locks have been asked for, and what `LockManager::ask` said.
  bool has_asked = false;
  bool kept_its_locks = false;
  int64_t deadlock_checks = 0;
};

/// All that the catalog actor does, without CAF. One thread uses it at a time.
class Metastore {
 public:
  /// The format that this build writes, and the newest that it reads.
  static constexpr int format_version = 1;

  /// Creates the warehouse if need be, recovers from what a dead process left, and removes expired trash.
  /// Otherwise it writes nothing.
  explicit Metastore(const std::string& warehouse);
  /// Ends the sessions that are left.
  ~Metastore();

  /// Nothing while the request must wait for a lock. Call it again, with the same `wait`, after
  /// `refresh_locks` or whenever `lock_updates` has grown.
  std::optional<CatalogReply> try_answer(const CatalogRequest& request, RequestWait& wait);
  /// Does that waiting on the caller's thread.
  CatalogReply answer(const CatalogRequest& request);

  /// Takes in what other processes have done. A failure is left for the requests to meet.
  void refresh_locks() noexcept;
  /// Whether `refresh_locks` is due even if no request waits.
  bool owes_release() const { return locks_ && locks_->owes_release(); }
  uint64_t lock_updates() const { return locks_ ? locks_->updates() : 0; }

 private:
  struct Session {
    MemoryKeyValues tables;
    std::map<std::string, MacroPtr> macros;
  };
  using Reader = std::function<void(CatalogRecords&)>;

  void check_format();
  bool recover_if_unlocked();
  void remove_leftovers();
  bool is_table_folder(const std::string& folder);
  void end_session(const std::string& session_id);
  void read(const Reader& reader);
  void read_either(bool temporary, const CatalogRequest& from, const Reader& reader);
  void read_temporary(const std::string& session_id, const Reader& reader);

  // metastore_locks.cpp
  bool admit(const CatalogRequest& request, RequestWait& wait);
  bool admit_reader(const CatalogRequest& request);
  bool try_locks(const request::TakeLocks& take, const CatalogRequest& from, RequestWait& wait);
  bool try_commit(const CatalogRequest& from, RequestWait& wait);
  void check_patience(const StatementContext& context, RequestWait& wait);
  void release_locks(const std::string& statement_id);
  LockManager& writable_locks();
  CatalogReply handle(const request::CommitCount& count, const CatalogRequest& from);
  CatalogReply handle(const request::TakeLocks& take, const CatalogRequest& from);
  CatalogReply handle(const request::ReleaseLocks& release, const CatalogRequest& from);
  CatalogReply handle(const request::KeepLocks& keep, const CatalogRequest& from);
  CatalogReply handle(const request::DropKeptLock& drop, const CatalogRequest& from);
  CatalogReply handle(const request::LockClaims& list, const CatalogRequest& from);
  CatalogReply handle(const request::BeginCommit& begin, const CatalogRequest& from);
  CatalogReply handle(const request::EndCommit& end, const CatalogRequest& from);

  CatalogReply handle(const request::FindDatabase& find, const CatalogRequest& from);
  CatalogReply handle(const request::DatabaseNames& list, const CatalogRequest& from);
  CatalogReply handle(const request::FindTable& find, const CatalogRequest& from);
  CatalogReply handle(const request::TableNames& list, const CatalogRequest& from);
  CatalogReply handle(const request::Tables& list, const CatalogRequest& from);
  CatalogReply handle(const request::Partitions& list, const CatalogRequest& from);
  CatalogReply handle(const request::Functions& list, const CatalogRequest& from);
  CatalogReply handle(const request::PartitionsWithin& list, const CatalogRequest& from);
  CatalogReply handle(const request::PartitionFolders& list, const CatalogRequest& from);
  CatalogReply handle(const request::Roles& list, const CatalogRequest& from);
  CatalogReply handle(const request::Macros& list, const CatalogRequest& from);
  CatalogReply handle(const request::SetMacro& set, const CatalogRequest& from);
  CatalogReply handle(const request::EndSession& end, const CatalogRequest& from);
  CatalogReply handle(const request::AllEntries& list, const CatalogRequest& from);
  CatalogReply handle(const request::KnownScratch& list, const CatalogRequest& from);
  CatalogReply handle(const request::Apply& apply, const CatalogRequest& from);
  CatalogReply handle(const request::MakeScratch& make, const CatalogRequest& from);
  CatalogReply handle(const request::RemoveScratch& remove, const CatalogRequest& from);

  std::string warehouse_;
  std::string lock_path_;
  LmdbStore store_;
  ScratchFolders scratch_;
  CommitJournal journal_;
  /// Nothing if the warehouse is read-only.
  std::optional<LockManager> locks_;
  /// Held for a commit; in a read-only warehouse, shared for as long as anything is read.
  std::optional<FileLock> write_lock_;
  /// The statements that `write_lock_` is held for.
  std::set<std::string> write_lock_users_;
  std::map<std::string, Session> sessions_;
};

}  // namespace hq
