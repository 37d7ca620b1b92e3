#include "actors/messages/table_parts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "actors/messages/catalog_requests.hpp"
#include "actors/messages/partition_name.hpp"
#include "actors/messages/table_properties.hpp"
#include "core/ascii.hpp"

namespace hq {

std::optional<size_t> find_column(std::span<const TableColumn> columns, std::string_view name) {
  const auto found = std::ranges::find(columns, name, &TableColumn::name);
  if (found == columns.end()) {
    return std::nullopt;
  }
  return found - columns.begin();
}

std::vector<std::string> column_names(std::span<const TableColumn> columns) {
  std::vector<std::string> names;
  for (const TableColumn& column : columns) {
    names.push_back(column.name);
  }
  return names;
}

std::vector<TableColumn> all_columns(const Table& table) {
  std::vector<TableColumn> columns = table.storage.columns;
  columns.insert(columns.end(), table.partition_keys.begin(), table.partition_keys.end());
  return columns;
}

bool same_columns(std::span<const TableColumn> a, std::span<const TableColumn> b) {
  return std::ranges::equal(
      a, b, [](const TableColumn& x, const TableColumn& y) { return x.name == y.name && x.type == y.type; });
}

std::string default_location(const Database& database, std::string_view table) {
  return fmt::format("{}/{}", database.location, escape_path_name(table));
}

std::string default_location(const Table& table, std::span<const std::string> partition_values) {
  if (table.kind == TableKind::view) {
    return {};
  }
  return fmt::format("{}/{}", table.storage.location, partition_name(table.partition_keys, partition_values));
}

Partition new_partition(const Table& table, std::vector<std::string> values,
                        const StatementContext& context) {
  Partition partition{
      .values = std::move(values), .storage = table.storage, .created = start_seconds(context)};
  partition.storage.location = default_location(table, partition.values);
  mark_changed(partition.properties, context);
  return partition;
}

bool matches_partition(std::span<const std::optional<std::string>> pattern,
                       std::span<const std::string> values) {
  for (size_t i = 0; i < std::min(pattern.size(), values.size()); ++i) {
    if (pattern[i] && *pattern[i] != values[i]) {
      return false;
    }
  }
  return true;
}

std::vector<PartitionPtr> matching_partitions(const Table& table,
                                              std::span<const std::optional<std::string>> pattern,
                                              Catalog& catalog) {
  std::vector<PartitionPtr> partitions = catalog.partitions(table);
  std::erase_if(partitions, [&](const PartitionPtr& partition) {
    return !matches_partition(pattern, partition->values);
  });
  return partitions;
}

TablePtr find_namesake(const Table& table, Catalog& catalog) {
  const TableScope scope = table.temporary ? TableScope::temporary : TableScope::permanent;
  const auto reply = catalog.ask({request::FindTable{table.database, table.name, scope}});
  return reply->tables.empty() ? nullptr : reply->tables.front();
}

std::vector<TablePtr> all_tables(Catalog& catalog) {
  std::vector<TablePtr> tables;
  for (const std::string& database : catalog.database_names()) {
    const auto reply = catalog.ask({request::Tables{database}});
    tables.insert(tables.end(), reply->tables.begin(), reply->tables.end());
  }
  return tables;
}

std::string partition_label(const Table& table, std::span<const std::optional<std::string>> pattern) {
  std::vector<std::string> folders;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i]) {
      folders.push_back(partition_folder(table.partition_keys[i].name, *pattern[i]));
    }
  }
  return fmt::format("{} of table {}", join(folders, "/"), table.qualified_name());
}

std::string partition_label(const Table& table, std::span<const std::string> values) {
  return partition_label(table, std::vector<std::optional<std::string>>(values.begin(), values.end()));
}

std::string quoted_name(std::string_view name) {
  std::string text = "`";
  for (const char c : name) {
    text.append(c == '`' ? 2 : 1, c);
  }
  return text + "`";
}

Error table_exists_error(const Table& table, Position position) {
  return semantic_error(ErrorCode::table_exists, "Table already exists: " + table.qualified_name(), position);
}

}  // namespace hq
