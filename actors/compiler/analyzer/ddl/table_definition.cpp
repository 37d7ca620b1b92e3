#include "actors/compiler/analyzer/ddl/table_definition.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "actors/messages/location.hpp"
#include "actors/messages/materialized_view.hpp"
#include "actors/messages/partition_name.hpp"
#include "actors/messages/row_format.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"
#include "core/ascii.hpp"
#include "core/spelling.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

/// Hive's limits. Both names become folders, and parts of the catalog's keys.
constexpr size_t max_database_name = 128;
constexpr size_t max_table_name = 255;
/// Each write makes a file a bucket, and their names have six digits.
constexpr int64_t max_buckets = 1'000'000;

bool is_name_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || c == '_';
}

void check_column_names(const Table& table, const StorageDescriptor& storage) {
  std::set<std::string_view> stored;
  for (const TableColumn& column : storage.columns) {
    if (!stored.insert(column.name).second) {
      throw semantic_error(ErrorCode::duplicate_column_name, "Duplicate column name: " + column.name);
    }
  }
  std::set<std::string_view> keys;
  for (const TableColumn& key : table.partition_keys) {
    if (stored.contains(key.name)) {
      throw semantic_error(
          ErrorCode::column_repeated_in_partitioning,
          fmt::format("Column {} is repeated in the partitioning columns; name it only there", key.name));
    }
    if (!keys.insert(key.name).second) {
      throw semantic_error(ErrorCode::duplicate_column_name, "Duplicate column name: " + key.name);
    }
  }
}

}  // namespace

void check_database_name(const ast::Name& name) {
  if (name.empty() || name.text.size() > max_database_name ||
      !std::ranges::all_of(name.text, is_name_character)) {
    throw semantic_error(
        fmt::format("Invalid database name '{}': use up to {} letters, digits and underscores", name.text,
                    max_database_name),
        name.range);
  }
}

void check_table_name(const ast::TableName& name) {
  const auto allowed = [](char c) { return is_name_character(c) || c == '/'; };
  if (name.name.empty() || escape_path_name(name.name).size() > max_table_name ||
      !std::ranges::all_of(name.name, allowed)) {
    throw semantic_error(ddl_error::invalid_table_name,
                         fmt::format("Invalid table name '{}': use up to {} letters, digits and underscores",
                                     name.name, max_table_name),
                         name.range);
  }
}

ast::TableKind kind_in_statements(const Table& table) {
  return table.kind == TableKind::view ? ast::TableKind::view
         : is_materialized_view(table) ? ast::TableKind::materialized_view
                                       : ast::TableKind::table;
}

void check_table_kind(const Table& table, ast::TableKind named, std::string_view verb, SourceRange range) {
  const ast::TableKind kind = kind_in_statements(table);
  if (kind == named) {
    return;
  }
  const std::string_view noun = kind == ast::TableKind::table  ? "table"
                                : kind == ast::TableKind::view ? "view"
                                                               : "materialized view";
  const ErrorCode altering =
      kind == ast::TableKind::table ? ddl_error::alter_view_on_table : ddl_error::alter_table_on_view;
  throw semantic_error(
      verb == "ALTER" ? altering : ErrorCode::generic,
      fmt::format("{} is a {}: use {} {}", table.qualified_name(), noun, verb, to_upper(noun)), range);
}

void refuse_materialized_view(const Table& table, std::string_view action, Position position) {
  if (is_materialized_view(table)) {
    throw semantic_error(
        ddl_error::write_to_view,
        fmt::format("{} is a materialized view, and cannot be {}", table.qualified_name(), action), position);
  }
}

Table named_table(const ast::TableName& name, const DdlAnalysis& analysis) {
  check_table_name(name);
  Table table{.database = analysis.catalog.database(name.database, name.range)->name,
              .name = name.name,
              .owner = analysis.context.user,
              .created = start_seconds(analysis.context)};
  mark_changed(table.properties, analysis.context);
  return table;
}

std::string user_location(std::string_view text, const StatementContext& context, std::string_view base) {
  std::string path =
      qualified_location(resolve_location(text, base.empty() ? context.working_directory : base), context);
  if (is_within(path, system_folder(context.warehouse))) {
    throw semantic_error(ddl_error::illegal_path, fmt::format("{} is among the warehouse's own files", path));
  }
  return path;
}

std::string absolute_user_location(std::string_view text, const StatementContext& context) {
  if (!text.starts_with('/') && text.find(":/") == std::string_view::npos) {
    throw semantic_error(ddl_error::relative_location, fmt::format("'{}' is not an absolute path", text));
  }
  return user_location(text, context);
}

void set_properties(Properties& properties, const ast::Properties& clause) {
  for (const ast::Property& property : clause) {
    properties[property.key] = property.value;
  }
}

void set_table_properties(Table& table, const ast::Properties& clause) {
  set_properties(table.properties, clause);
  for (const ast::Property& property : clause) {
    const bool is_true = equals_ignoring_case(property.value, "true");
    if (property.key == "EXTERNAL" && table.kind != TableKind::view) {
      table.kind = is_true ? TableKind::external : TableKind::managed;
    }
  }
}

TableColumn column_of(const ast::ColumnDefinition& definition) {
  const ast::Name& name = definition.name;
  if (name.empty() || name.text.find_first_of(".:") != std::string::npos) {
    throw semantic_error(
        ddl_error::invalid_column_name,
        fmt::format("Invalid column name '{}': it is empty, or holds a dot or a colon", name.text),
        name.range);
  }
  const Type& type = definition.type;
  if (type.is(TypeKind::interval_year_month) || type.is(TypeKind::interval_day_time)) {
    throw semantic_error(
        fmt::format("Column {} cannot have the type {}, which only expressions have", name.text, type.name()),
        name.range);
  }
  return {name.text, type, definition.comment.value_or("")};
}

std::vector<TableColumn> columns_of(const ast::ColumnDefinitions& definitions) {
  std::vector<TableColumn> columns;
  std::set<std::string_view> names;
  for (const ast::ColumnDefinition& definition : definitions) {
    if (!names.insert(definition.name.text).second) {
      throw semantic_error(ErrorCode::duplicate_column_name, "Duplicate column name: " + definition.name.text,
                           definition.name.range);
    }
    columns.push_back(column_of(definition));
  }
  return columns;
}

size_t place_of_column(std::span<const TableColumn> columns, const ast::Name& name, ErrorCode code) {
  if (const std::optional<size_t> place = find_column(columns, name.text)) {
    return *place;
  }
  throw semantic_error(code,
                       fmt::format("Invalid column reference '{}'.{}", name.text,
                                   did_you_mean(name.text, column_names(columns))),
                       name.range);
}

Bucketing bucketing_of(const ast::Buckets& clause, std::span<const TableColumn> columns) {
  Bucketing bucketing{.count = bucket_count_of(clause.count)};
  for (const ast::Name& name : clause.columns) {
    bucketing.columns.push_back(columns[place_of_column(columns, name)].name);
  }
  for (const ast::SortColumn& column : clause.sorted_by) {
    if (column.nulls_first == column.descending) {
      throw unsupported("SORTED BY with ASC NULLS LAST or DESC NULLS FIRST", column.name.range);
    }
    bucketing.sorted_by.push_back({columns[place_of_column(columns, column.name)].name, !column.descending});
  }
  return bucketing;
}

int bucket_count_of(int64_t count) {
  if (count < 1 || count > max_buckets) {
    throw semantic_error(ddl_error::invalid_bucket_count,
                         fmt::format("The number of buckets must be from 1 to {}", max_buckets));
  }
  return static_cast<int>(count);
}

Skew skew_of(const ast::Skew& clause, std::span<const TableColumn> columns) {
  Skew skew{.values = clause.values, .stored_as_directories = clause.stored_as_directories};
  for (const ast::Name& name : clause.columns) {
    if (std::ranges::count(skew.columns, name.text) > 0) {
      throw semantic_error(ddl_error::duplicate_skewed_column, "Duplicate skewed column name: " + name.text,
                           name.range);
    }
    skew.columns.push_back(columns[place_of_column(columns, name, ddl_error::invalid_skewed_column)].name);
  }
  for (const std::vector<std::string>& key : skew.values) {
    if (key.size() != skew.columns.size()) {
      throw semantic_error(ddl_error::skewed_value_count,
                           fmt::format("There are {} skewed columns, but a skewed key has {} values",
                                       skew.columns.size(), key.size()));
    }
  }
  return skew;
}

void check_definition(const Table& table, const StorageDescriptor& storage) {
  check_column_names(table, storage);
  for (const TableColumn& key : table.partition_keys) {
    if (!key.type.is_primitive()) {
      throw semantic_error(
          ddl_error::partition_column_not_primitive,
          fmt::format("Partition column {} must be of a primitive type, not {}", key.name, key.type.name()));
    }
  }
  if (table.kind != TableKind::view) {
    make_serde(row_format_of(table, storage));
  }
}

}  // namespace hq
