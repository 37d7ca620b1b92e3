#include "actors/messages/serde_columns.hpp"

#include <fmt/core.h>

#include <set>

#include "actors/messages/row_format.hpp"

namespace hq {
namespace {

void check_serde_columns(const Table& table, std::span<const TableColumn> columns) {
  const auto refuse = [&](std::string_view problem) {
    throw semantic_error(fmt::format("The schema of table {} {}", table.qualified_name(), problem));
  };
  if (columns.empty()) {
    refuse("has no fields");
  }
  std::set<std::string> names;
  for (const auto& list : {columns, std::span<const TableColumn>(table.partition_keys)}) {
    for (const TableColumn& column : list) {
      if (!names.insert(column.name).second) {
        refuse(fmt::format("has the field {} twice, or repeats a partition column", column.name));
      }
    }
  }
  std::vector<std::string> needed = table.storage.bucketing.columns;
  for (const SortColumn& column : table.storage.bucketing.sorted_by) {
    needed.push_back(column.name);
  }
  for (const Constraint& constraint : table.constraints) {
    needed.insert(needed.end(), constraint.columns.begin(), constraint.columns.end());
  }
  for (const std::string& name : needed) {
    if (!names.contains(name)) {
      refuse(fmt::format("lacks the field {}, which its buckets or constraints use", name));
    }
  }
}

}  // namespace

bool has_serde_columns(const Table& table) {
  return table.kind != TableKind::view &&
         serde_has_schema({.storage = table.storage.format, .table_properties = table.properties});
}

std::vector<TableColumn> serde_columns(const Table& table) {
  std::vector<TableColumn> columns = table_columns_of(columns_of_serde(row_format_of(table, table.storage)));
  check_serde_columns(table, columns);
  return columns;
}

TablePtr with_serde_columns(TablePtr table) {
  if (!has_serde_columns(*table)) {
    return table;
  }
  Table seen = *table;
  seen.storage.columns = serde_columns(*table);
  return std::make_shared<const Table>(std::move(seen));
}

bool follows_table_schema(const Table& table, const StorageDescriptor& partition) {
  return partition.format.serde == table.storage.format.serde && has_serde_columns(table);
}

std::vector<TableColumn> table_columns_of(std::span<const SchemaColumn> columns) {
  std::vector<TableColumn> converted;
  for (const SchemaColumn& column : columns) {
    converted.push_back({column.field.name, column.field.type, column.comment});
  }
  return converted;
}

}  // namespace hq
