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

 private:
  void walk_partitions(const Table& table, const NameRange& range, const KeyValues::Walker& visit);
  std::vector<std::string> keys_after(const std::string& prefix);
  void drop_table(const Table& table);

  KeyValues& entries_;
  std::string_view warehouse_;
};

}  // namespace hq
