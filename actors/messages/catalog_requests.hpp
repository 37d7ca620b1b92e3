#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "actors/messages/catalog.hpp"
#include "actors/messages/locks.hpp"
#include "actors/messages/user_function.hpp"

namespace hq {

/// Keys and their records, as the catalog stores them.
using CatalogEntries = std::vector<std::pair<std::string, std::string>>;

/// Changes of the catalog's records. A put creates or replaces. Those of a temporary table or function stay
/// in its session.
namespace change {

struct PutDatabase {
  DatabasePtr database;
};

struct DropDatabase {
  std::string name;
};

struct PutTable {
  TablePtr table;
};

/// With its partitions.
struct DropTable {
  TablePtr table;
};

struct PutPartition {
  TablePtr table;
  PartitionPtr partition;
};

struct DropPartition {
  TablePtr table;
  std::vector<std::string> values;
};

struct PutFunction {
  UserFunction function;
};

struct DropFunction {
  UserFunction function;
};

struct PutRole {
  Role role;
};

struct DropRole {
  std::string name;
};

/// Puts what `request::AllEntries` once gave in the place of all records.
struct Restore {
  CatalogEntries entries;
  /// The catalog's format at that time.
  int64_t format = 0;
};

}  // namespace change

using CatalogChange =
    std::variant<change::PutDatabase, change::DropDatabase, change::PutTable, change::DropTable,
                 change::PutPartition, change::DropPartition, change::PutFunction, change::DropFunction,
                 change::Restore, change::PutRole, change::DropRole>;

struct Rename {
  std::string from;
  std::string to;
};

/// Changes of files and catalog that take effect together or not at all, in the order of the members.
struct Commit {
  /// Files and folders that exist, none inside another.
  std::vector<std::string> removals;
  /// Like `removals`, but they stay in the trash for `trash_minutes`.
  std::vector<std::string> trashed;
  int64_t trash_minutes = 0;
  /// Made as far as they are missing. None is inside a removal.
  std::vector<std::string> folders;
  /// Each within one file system, to a path that is free once the removals are gone.
  std::vector<Rename> renames;
  std::vector<CatalogChange> changes;
  /// Removed afterwards if they are empty.
  std::vector<std::string> vacated_folders;
};

enum class TableScope : uint8_t { any, temporary, permanent };

/// The partition names from `from` up to, and without, `to`.
struct NameRange {
  std::string from;
  std::string to;
};

/// What the catalog actor is asked. Each comment names the member of the reply that answers.
namespace request {

/// `database`.
struct FindDatabase {
  std::string name;
};

/// `names`.
struct DatabaseNames {};

/// `tables`: none or one.
struct FindTable {
  std::string database;
  std::string name;
  TableScope scope = TableScope::any;
};

/// `names`.
struct TableNames {
  std::string database;
};

/// `tables`: the temporary ones, then the others, even those that are hidden.
struct Tables {
  std::string database;
};

/// `partitions`.
struct Partitions {
  std::string database;
  std::string table;
  bool temporary = false;
  /// The partition's name; empty for all.
  std::string name;
};

/// `functions`: the session's temporary ones, and those of all databases.
struct Functions {};

/// `partitions`: those whose name is in one of the ranges.
struct PartitionsWithin {
  TablePtr table;
  std::vector<NameRange> ranges;
};

/// `names`: those of the same partitions, cut after `depth` keys, each once. The cost follows their number,
/// not that of the partitions.
struct PartitionFolders {
  TablePtr table;
  std::vector<NameRange> ranges;
  size_t depth = 0;
};

/// `roles`.
struct Roles {};

/// `macros`.
struct Macros {};

/// Replaces a macro; with null, drops it.
struct SetMacro {
  std::string name;
  MacroPtr macro;
};

struct EndSession {};

/// `commit_count`: how many commits the warehouse has seen.
struct CommitCount {};

/// Waits until the statement holds all these locks, in the place of any that it held. It fails, with none
/// left, if the statement is cancelled, after `hq.lock.wait.seconds`, or in a deadlock.
/// `commit_count`; and `is_stale`: whether one of the tables has changed since the count was `compiled_at`.
struct TakeLocks {
  std::vector<TableLock> locks;
  std::optional<int64_t> compiled_at;
};

struct ReleaseLocks {
  bool only_listing = false;
};

/// Hands the statement's locks to its session.
struct KeepLocks {};

/// Releases the session's locks of exactly this path. It fails if there is none.
struct DropKeptLock {
  std::string path;
};

/// `claims`: those of all sessions, in the order of asking.
struct LockClaims {};

/// Waits likewise for the readers of what the statement rewrites, and then until no other statement commits.
struct BeginCommit {};

struct EndCommit {};

/// `entries` and `format`: all that a backup holds, as of one moment.
struct AllEntries {};

/// `names`: the folders that `MakeScratch` has made, in any process.
struct KnownScratch {};

/// Comes between `BeginCommit` and `EndCommit`.
struct Apply {
  Commit commit;
};

/// Makes a hidden folder, and those above it, that will be removed even if this process dies.
struct MakeScratch {
  std::string path;
};

/// Removes it again, if it was made; and unless `keep_parents`, the empty folders that were made for it.
struct RemoveScratch {
  std::string path;
  bool keep_parents = false;
};

}  // namespace request

struct CatalogRequest {
  std::variant<request::FindDatabase, request::DatabaseNames, request::FindTable, request::TableNames,
               request::Tables, request::Partitions, request::PartitionsWithin, request::PartitionFolders,
               request::Functions, request::Roles, request::Macros, request::SetMacro, request::EndSession,
               request::CommitCount, request::TakeLocks, request::ReleaseLocks, request::KeepLocks,
               request::DropKeptLock, request::LockClaims, request::BeginCommit, request::EndCommit,
               request::AllEntries, request::KnownScratch, request::Apply, request::MakeScratch,
               request::RemoveScratch>
      body;
  /// `Catalog::ask` fills these in.
  std::string session_id;
  std::string statement_id;
  ContextPtr context;
};

struct CatalogReply {
  DatabasePtr database;
  std::vector<std::string> names;
  std::vector<TablePtr> tables;
  std::vector<PartitionPtr> partitions;
  std::vector<MacroPtr> macros;
  std::vector<UserFunction> functions;
  int64_t commit_count = 0;
  bool is_stale = false;
  std::vector<LockClaim> claims;
  CatalogEntries entries;
  int64_t format = 0;
  std::vector<Role> roles;
};

}  // namespace hq
