#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "actors/messages/catalog_requests.hpp"
#include "actors/metastore/key_values.hpp"

namespace hq {

/// Databases, tables, partitions and functions under their keys, in one transaction or in a session's memory.
/// Lists are sorted by name, and what is not found is null.
class CatalogRecords {
 public:
  CatalogRecords(KeyValues& entries, std::string_view warehouse) : entries_(entries), warehouse_(warehouse) {}

  DatabasePtr database(std::string_view name);
  std::vector<std::string> database_names();

  TablePtr table(std::string_view database, std::string_view name);
  std::vector<std::string> table_names(std::string_view database);
  std::vector<TablePtr> tables(std::string_view database);

  PartitionPtr partition(std::string_view database, std::string_view table, std::string_view name);
  std::vector<PartitionPtr> partitions(std::string_view database, std::string_view table);
  std::vector<PartitionPtr> partitions(const request::PartitionsWithin& wanted);
  std::vector<std::string> partition_folders(const request::PartitionFolders& wanted);

  std::vector<UserFunction> functions();
  std::vector<Role> roles();

  void apply(const CatalogChange& change);

  int64_t commit_count();
  /// Comes before a commit's changes, which mark their tables with the new count.
  void count_commit();
  /// Whether the table of a lock may have changed since `commit_count` was `count`.
  bool has_changed(const TableLock& lock, int64_t count);

  /// All but those that describe the state of this one warehouse: its format, commits and trash.
  CatalogEntries lasting_entries();

 private:
  void walk_partitions(const Table& table, const NameRange& range, const KeyValues::Walker& visit);
  std::vector<std::string> keys_after(const std::string& prefix);
  void drop_table(const Table& table);
  void mark_table(const Table& table);
  void restore(const CatalogEntries& entries);

  KeyValues& entries_;
  std::string_view warehouse_;
  /// The key that `mark_table` wrote last.
  std::string last_mark_;
};

}  // namespace hq
