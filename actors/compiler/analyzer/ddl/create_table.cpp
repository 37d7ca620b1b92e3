#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "actors/compiler/analyzer/ddl/csv_tables.hpp"
#include "actors/compiler/analyzer/ddl/ddl_analyzer.hpp"
#include "actors/compiler/analyzer/ddl/field_names.hpp"
#include "actors/compiler/analyzer/ddl/java_tables.hpp"
#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/compiler/analyzer/ddl/transactional_tables.hpp"
#include "actors/messages/location.hpp"
#include "actors/messages/row_format.hpp"
#include "actors/messages/serde_columns.hpp"
#include "actors/messages/table_parts.hpp"
#include "core/ascii.hpp"

namespace hq {
namespace {

void check_clauses(const ast::CreateTable& create) {
  const auto refuse = [&](bool wrong, ErrorCode code, const char* message) {
    if (wrong) {
      throw semantic_error(code, message, create.name.range);
    }
  };
  if (create.query) {
    refuse(create.like || create.like_file, ddl_error::like_with_query,
           "CREATE TABLE cannot have both LIKE and AS SELECT");
    refuse(!create.columns.empty(), ddl_error::query_with_columns,
           "CREATE TABLE AS SELECT cannot list columns: the query names them");
    refuse(!create.partitioned_by.empty(), ddl_error::query_with_partitions,
           "CREATE TABLE AS SELECT cannot make a partitioned table: create it, then insert");
    refuse(create.external, ddl_error::query_with_external,
           "CREATE TABLE AS SELECT cannot make an external table: create it, then insert");
  } else if (create.like) {
    refuse(!create.partitioned_by.empty() || create.buckets || create.skew, ddl_error::like_with_columns,
           "CREATE TABLE LIKE takes its partitions, buckets and skew from the other table");
  }
}

/// Nothing when IF NOT EXISTS leaves nothing to do.
std::optional<Table> start_table(const ast::CreateTable& create, const DdlAnalysis& analysis) {
  check_clauses(create);
  Table table = named_table(create.name, analysis);
  table.temporary = create.temporary;
  if (find_namesake(table, analysis.catalog)) {
    if (create.if_not_exists) {
      return std::nullopt;
    }
    throw table_exists_error(table, create.name.range);
  }
  table.storage.format = default_format(create.external, analysis.context.settings);
  if (create.transactional) {
    apply_file_format({.name = "orc"}, table.storage.format, analysis.context.settings);
    table.properties["transactional"] = "true";
  }
  table.properties["bucketing_version"] = "2";
  const std::string defaults = analysis.context.settings.text("hive.table.parameters.default");
  for (const std::string_view entry : split(defaults, ',')) {
    if (const size_t equals = entry.find('='); equals != std::string_view::npos) {
      table.properties.emplace(entry.substr(0, equals), entry.substr(equals + 1));
    }
  }
  return table;
}

void copy_definition(const Table& model, Table& table, const Settings& settings) {
  table.partition_keys = model.partition_keys;
  if (model.kind == TableKind::view) {
    table.storage.columns = model.storage.columns;
    return;
  }
  table.storage = model.storage;
  const std::string whitelist = settings.text("hive.ddl.createtablelike.properties.whitelist");
  const std::vector<std::string_view> wanted = split(whitelist, ',');
  table.properties.erase("bucketing_version");
  for (const auto& [key, value] : model.properties) {
    const bool shapes_files = key == "bucketing_version" || key.ends_with(".delim") ||
                              key.starts_with("serialization.") || key.starts_with("hq.csv.") ||
                              key.starts_with("avro.schema.");
    if (shapes_files || std::ranges::count(wanted, key) > 0) {
      table.properties[key] = value;
    }
  }
}

void apply_formats(const std::optional<ast::FileFormat>& file_format,
                   const std::optional<ast::RowFormat>& row_format, StorageFormat& format,
                   const StatementContext& context) {
  if (file_format) {
    apply_file_format(*file_format, format, context.settings);
  }
  if (row_format) {
    apply_row_format(*row_format, format, context);
  }
}

std::string location_of(const ast::CreateTable& create, const Table& table, const DdlAnalysis& analysis) {
  const StatementContext& context = analysis.context;
  if (create.location) {
    return user_location(*create.location, context);
  }
  if (table.temporary) {
    return child_path(session_folder(context.warehouse, context.session_id), context.statement_id);
  }
  return default_location(*analysis.catalog.database(table.database), table.name);
}

/// CREATE TABLE LIKE FILE. Of a folder, the first data file counts.
void copy_file_definition(const ast::ModelFile& model, Table& table, const StatementContext& context) {
  try {
    const std::string path = user_location(model.path, context);
    const std::vector<FileStatus> files = list_data_files(path);
    if (files.empty()) {
      throw semantic_error(ErrorCode::invalid_path, fmt::format("There is no data file at {}", path));
    }
    table.storage.columns = table_columns_of(columns_of_file(model.format.name, files.front()));
    apply_file_format(model.format, table.storage.format, context.settings);
  } catch (const Error& error) {
    throw semantic_error(error.code(), error.message(), model.format.range);
  }
}

/// A query keeps its types, which the SerDe converts as it writes.
void take_serde_columns(const ast::CreateTable& create, Table& table) {
  std::vector<TableColumn> columns = serde_columns(table);
  if (create.query && columns.size() != table.storage.columns.size()) {
    throw semantic_error(ErrorCode::target_column_mismatch,
                         fmt::format("The query has {} columns, but the table's schema has {}",
                                     table.storage.columns.size(), columns.size()),
                         create.name.range);
  }
  for (size_t i = 0; create.query && i < columns.size(); ++i) {
    columns[i].type = table.storage.columns[i].type;
  }
  table.storage.columns = std::move(columns);
}

/// Applies the clauses that follow the columns.
TablePtr finish_table(const ast::CreateTable& create, Table table, const DdlAnalysis& analysis) {
  if (table.temporary && !table.partition_keys.empty()) {
    throw semantic_error("A temporary table cannot have partition columns", create.name.range);
  }
  if (create.comment) {
    table.properties["comment"] = *create.comment;
  }
  apply_formats(create.file_format, create.row_format, table.storage.format, analysis.context);
  table.storage.location = location_of(create, table, analysis);
  set_table_properties(table, create.properties);
  consult_java_serde(table, table.storage, create.query != nullptr, analysis.context);
  if (has_serde_columns(table)) {
    take_serde_columns(create, table);
  }
  if (table.storage.columns.empty()) {
    throw semantic_error(ddl_error::no_columns, "CREATE TABLE needs a list of columns", create.name.range);
  }
  if (create.buckets) {
    table.storage.bucketing = bucketing_of(*create.buckets, table.storage.columns);
  }
  if (create.skew) {
    table.storage.skew = skew_of(*create.skew, table.storage.columns);
  }
  if (create.external) {
    table.kind = TableKind::external;
    table.properties["EXTERNAL"] = "TRUE";
  }
  fit_field_names(table.storage);
  keep_csv_columns_strings(table, table.storage, analysis.context);
  warn_of_csv_defaults(table, analysis.context);
  try {
    check_definition(table, table.storage);
    settle_transactional(table, nullptr);
  } catch (const Error& error) {
    throw error.at(create.name.range);
  }
  add_constraints(create.constraints, table, analysis);
  return std::make_shared<const Table>(std::move(table));
}

}  // namespace

StatementPlan plan_ddl(const ast::CreateTable& create, const DdlAnalysis& analysis) {
  std::optional<Table> table = start_table(create, analysis);
  if (!table) {
    return {};
  }
  if (create.like) {
    copy_definition(*analysis.table(*create.like), *table, analysis.context.settings);
  } else {
    table->storage.columns = columns_of(create.columns);
    table->partition_keys = columns_of(create.partitioned_by);
  }
  if (create.like_file) {
    copy_file_definition(*create.like_file, *table, analysis.context);
  }
  return ddl_plan(ddl::CreateTable{finish_table(create, std::move(*table), analysis), create.if_not_exists});
}

TablePtr table_for_query(const ast::CreateTable& create, std::span<const Field> columns,
                         const StatementContext& context, Catalog& catalog) {
  const DdlAnalysis analysis{context, catalog};
  std::optional<Table> started = start_table(create, analysis);
  if (!started) {
    return nullptr;
  }
  for (const Field& column : columns) {
    if (column.type.is(TypeKind::null)) {
      throw semantic_error(
          ddl_error::query_void_column,
          fmt::format("Column {} is a bare NULL and has no type; CAST it to one", column.name),
          create.name.range);
    }
    started->storage.columns.push_back({column.name, column.type});
  }
  TablePtr table = finish_table(create, std::move(*started), analysis);
  if (create.location && !list_data_files(table->storage.location).empty()) {
    throw semantic_error(ddl_error::query_location_not_empty,
                         fmt::format("CREATE TABLE AS SELECT needs an empty LOCATION, but {} holds files",
                                     table->storage.location),
                         create.name.range);
  }
  return table;
}

TablePtr table_for_directory(const ast::DirectoryDestination& directory, std::span<const Field> columns,
                             const StatementContext& context) {
  Table table{.kind = TableKind::external};
  table.storage.location = user_location(directory.path, context);
  for (const Field& column : columns) {
    table.storage.columns.push_back(
        {column.name, column.type.is(TypeKind::null) ? TypeKind::string : column.type});
  }
  apply_formats(directory.file_format, directory.row_format, table.storage.format, context);
  fit_field_names(table.storage);
  consult_java_serde(table, table.storage, true, context);
  make_serde(row_format_of(table, table.storage));
  return std::make_shared<const Table>(std::move(table));
}

}  // namespace hq
