#include "tools/hqd/metastore/conversions.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/ascii.hpp"

namespace hq::hms {
namespace {

constexpr int32_t user_owner = 1;
constexpr int32_t role_owner = 2;
constexpr const char* only_catalog = "hive";
/// In the order of `TableDefinition::Kind`.
constexpr std::array<std::string_view, 4> kind_names = {"MANAGED_TABLE", "EXTERNAL_TABLE", "VIRTUAL_VIEW",
                                                        "MATERIALIZED_VIEW"};
/// Where Spark keeps the database that a view's unqualified names refer to.
const std::string spark_namespace = "view.catalogAndNamespace.";

std::string uri_of(const std::string& location) {
  return location.starts_with('/') ? "file:" + location : location;
}

Storage storage_to_wire(const StorageDefinition& storage) {
  Storage wire;
  wire.columns = to_wire(storage.columns);
  if (!storage.location.empty()) {
    wire.__set_location(uri_of(storage.location));
  }
  if (!storage.serde.empty()) {
    wire.serde.__set_class_name(storage.serde);
  }
  if (!storage.input_format.empty()) {
    wire.__set_input_format(storage.input_format);
  }
  if (!storage.output_format.empty()) {
    wire.__set_output_format(storage.output_format);
  }
  wire.serde.properties = {storage.serde_properties.begin(), storage.serde_properties.end()};
  wire.buckets = storage.buckets > 0 ? storage.buckets : -1;
  wire.bucket_columns = storage.bucket_columns;
  for (const StorageDefinition::SortKey& key : storage.sorted_by) {
    SortKey& sent = wire.sorted_by.emplace_back();
    sent.column = key.column;
    sent.ascending = key.ascending ? 1 : 0;
  }
  wire.skew.columns = storage.skewed_columns;
  wire.skew.values = storage.skewed_values;
  wire.stored_as_directories = storage.stored_as_directories;
  return wire;
}

std::vector<ColumnDefinition> columns_from_wire(const std::vector<Column>& wire) {
  std::vector<ColumnDefinition> columns;
  for (const Column& column : wire) {
    try {
      columns.push_back({column.name, type_named(column.type), column.comment});
    } catch (const Error&) {
      throw Error(ErrorKind::semantic,
                  "Column " + column.name + " has the type " + column.type + ", which hq lacks");
    }
  }
  return columns;
}

StorageDefinition storage_from_wire(const Storage& wire) {
  StorageDefinition storage{.location = wire.location,
                            .columns = columns_from_wire(wire.columns),
                            .serde = wire.serde.class_name,
                            .input_format = wire.input_format,
                            .output_format = wire.output_format,
                            .serde_properties = {wire.serde.properties.begin(), wire.serde.properties.end()},
                            .buckets = std::max(wire.buckets, 0),
                            .bucket_columns = wire.bucket_columns,
                            .skewed_columns = wire.skew.columns,
                            .skewed_values = wire.skew.values,
                            .stored_as_directories = wire.stored_as_directories};
  for (const SortKey& key : wire.sorted_by) {
    storage.sorted_by.push_back({key.column, key.ascending != 0});
  }
  return storage;
}

std::string property_of(const Table& table, const std::string& key) {
  const auto found = table.properties.find(key);
  return found == table.properties.end() ? "" : found->second;
}

TableDefinition::Kind kind_from_wire(const Table& table) {
  if (table.kind.empty() || table.kind == kind_names[0]) {
    // As in Hive, the property counts for more than the kind.
    return equals_ignoring_case(property_of(table, "EXTERNAL"), "true") ? TableDefinition::Kind::external
                                                                        : TableDefinition::Kind::managed;
  }
  const auto* found = std::ranges::find(kind_names, table.kind);
  if (found == kind_names.end()) {
    throw Error(ErrorKind::semantic, "A table of the kind " + table.kind + " is not supported");
  }
  return static_cast<TableDefinition::Kind>(found - kind_names.begin());
}

std::string unescaped(std::string_view text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    unsigned char code = 0;
    const char* digits = text.data() + i + 1;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2) {
      plain += static_cast<char>(code);
      i += 2;
    } else {
      plain += text[i];
    }
  }
  return plain;
}

}  // namespace

Database to_wire(const DatabaseDefinition& database) {
  Database wire;
  wire.name = database.name;
  wire.__set_comment(database.comment);
  wire.location = uri_of(database.location);
  wire.properties = {database.properties.begin(), database.properties.end()};
  wire.__set_owner(database.owner);
  wire.__set_owner_kind(database.owner_is_role ? role_owner : user_owner);
  wire.__set_catalog(only_catalog);
  return wire;
}

Table to_wire(const TableDefinition& table) {
  Table wire;
  wire.name = table.name;
  wire.database = table.database;
  wire.owner = table.owner;
  wire.created = static_cast<int32_t>(table.created);
  wire.storage = storage_to_wire(table.storage);
  wire.partition_keys = to_wire(table.partition_keys);
  wire.properties = {table.properties.begin(), table.properties.end()};
  wire.kind = kind_name(table.kind);
  wire.__set_catalog(only_catalog);
  wire.__set_owner_kind(table.owner_is_role ? role_owner : user_owner);
  if (!table.view_text.empty()) {
    wire.__set_view_text(table.view_text);
    wire.__set_expanded_view_text(table.view_text);
    // Hive's expanded text names the database of each table, and hq's does not.
    wire.properties[spark_namespace + "numParts"] = "2";
    wire.properties.try_emplace(spark_namespace + "part.0", "spark_catalog");
    wire.properties[spark_namespace + "part.1"] = table.view_database;
  }
  return wire;
}

Partition to_wire(const PartitionDefinition& partition, const TableDefinition& table) {
  Partition wire;
  wire.values = partition.values;
  wire.database = table.database;
  wire.table = table.name;
  wire.created = static_cast<int32_t>(partition.created);
  wire.storage = storage_to_wire(partition.storage);
  wire.properties = {partition.properties.begin(), partition.properties.end()};
  wire.__set_catalog(only_catalog);
  return wire;
}

std::vector<Column> to_wire(const std::vector<ColumnDefinition>& columns) {
  std::vector<Column> wire;
  for (const ColumnDefinition& column : columns) {
    Column& sent = wire.emplace_back();
    sent.name = column.name;
    sent.type = column.type.name();
    if (!column.comment.empty()) {
      sent.__set_comment(column.comment);
    }
  }
  return wire;
}

DatabaseDefinition from_wire(const Database& database) {
  return {.name = database.name,
          .comment = database.comment,
          .location = database.location,
          .owner = database.owner,
          .owner_is_role = database.owner_kind == role_owner,
          .properties = {database.properties.begin(), database.properties.end()}};
}

TableDefinition from_wire(const Table& table) {
  return {.database = table.database,
          .name = table.name,
          .kind = kind_from_wire(table),
          .storage = storage_from_wire(table.storage),
          .partition_keys = columns_from_wire(table.partition_keys),
          .properties = {table.properties.begin(), table.properties.end()},
          .view_text = table.expanded_view_text.empty() ? table.view_text : table.expanded_view_text,
          .view_database = property_of(table, spark_namespace + "part.1"),
          .owner = table.owner,
          .owner_is_role = table.owner_kind == role_owner,
          .created = table.created};
}

PartitionDefinition from_wire(const Partition& partition) {
  return {.values = partition.values,
          .storage = storage_from_wire(partition.storage),
          .properties = {partition.properties.begin(), partition.properties.end()},
          .created = partition.created};
}

std::string kind_name(TableDefinition::Kind kind) {
  return std::string(kind_names.at(static_cast<size_t>(kind)));
}

std::vector<std::string> values_in_name(const std::string& partition_name) {
  std::vector<std::string> values;
  for (const std::string_view folder : split(partition_name, '/')) {
    values.push_back(unescaped(folder.substr(folder.find('=') + 1)));
  }
  return values;
}

std::string without_catalog(const std::string& database) {
  const size_t mark = database.starts_with('@') ? database.find('#') : std::string::npos;
  const std::string name = mark == std::string::npos ? database : database.substr(mark + 1);
  return name == "!" ? "" : name;
}

}  // namespace hq::hms
