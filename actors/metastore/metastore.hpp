#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "actors/messages/catalog_requests.hpp"
#include "actors/metastore/catalog_records.hpp"
#include "actors/metastore/commit_journal.hpp"
#include "actors/metastore/file_lock.hpp"

namespace hq {

/// All that the catalog actor does, without CAF. One thread uses it at a time.
class Metastore {
 public:
  /// The format that this build writes, and the newest that it reads.
  static constexpr int format_version = 1;

  /// Creates the warehouse if need be, and recovers from what a dead process left. Otherwise it writes
  /// nothing.
  explicit Metastore(const std::string& warehouse);
  /// Ends the sessions that are left.
  ~Metastore();

  CatalogReply answer(const CatalogRequest& request);

 private:
  struct Session {
    MemoryKeyValues tables;
    std::map<std::string, MacroPtr> macros;
  };
  using Reader = std::function<void(CatalogRecords&)>;

  void check_format();
  void recover_if_unlocked();
  void read(const Reader& reader);
  void read_either(bool temporary, const CatalogRequest& from, const Reader& reader);
  void read_temporary(const std::string& session_id, const Reader& reader);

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
  CatalogReply handle(const request::TryLock& lock, const CatalogRequest& from);
  CatalogReply handle(const request::Unlock& unlock, const CatalogRequest& from);
  CatalogReply handle(const request::Apply& apply, const CatalogRequest& from);
  CatalogReply handle(const request::MakeScratch& make, const CatalogRequest& from);
  CatalogReply handle(const request::RemoveScratch& remove, const CatalogRequest& from);

  std::string warehouse_;
  std::string lock_path_;
  LmdbStore store_;
  ScratchFolders scratch_;
  CommitJournal journal_;
  std::optional<FileLock> write_lock_;
  /// The statement that `write_lock_` is held for.
  std::string writer_;
  std::map<std::string, Session> sessions_;
};

}  // namespace hq
