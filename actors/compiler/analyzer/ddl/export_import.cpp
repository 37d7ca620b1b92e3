#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "actors/compiler/analyzer/ddl/ddl_analyzer.hpp"
#include "actors/compiler/analyzer/ddl/partition_clauses.hpp"
#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/compiler/analyzer/privileges/storage_guard.hpp"
#include "actors/messages/export_record.hpp"
#include "actors/messages/partition_name.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

ExportRecord read_export(const std::string& folder) {
  const std::string path = child_path(folder, export_metadata_name);
  if (!file_system_for(path).status(path)) {
    throw semantic_error(ErrorCode::invalid_path,
                         fmt::format("Invalid path: there is no export in {}", folder));
  }
  try {
    return ExportRecord::decode(read_file(path), folder);
  } catch (const Error& error) {
    throw semantic_error(
        ddl_error::invalid_export,
        fmt::format("{} was not written by hq's EXPORT, or is damaged: {}", path, error.message()));
  }
}

/// What keeps the export's files from being rows of `table`; empty if nothing does.
std::string_view import_obstacle(const ast::Import& imported, const Table& exported, const Table& table,
                                 const std::optional<std::string>& location) {
  const Bucketing& ours = table.storage.bucketing;
  const Bucketing& theirs = exported.storage.bucketing;
  if (table.kind == TableKind::view) {
    return "it is a view";
  }
  if (imported.external && (table.kind != TableKind::external || table.partition_keys.empty())) {
    return "IMPORT EXTERNAL can only add partitions to an external table";
  }
  if (location && table.partition_keys.empty() && *location != table.storage.location) {
    return "it has another location";
  }
  if (!same_columns(table.storage.columns, exported.storage.columns)) {
    return "the columns differ";
  }
  if (!same_columns(table.partition_keys, exported.partition_keys)) {
    return "the partition columns differ";
  }
  if (table.storage.format != exported.storage.format) {
    return "the formats differ";
  }
  const auto same_order = [](const SortColumn& a, const SortColumn& b) {
    return a.name == b.name && a.ascending == b.ascending;
  };
  if (ours.count != theirs.count || ours.columns != theirs.columns ||
      !std::ranges::equal(ours.sorted_by, theirs.sorted_by, same_order)) {
    return "the buckets differ";
  }
  const auto uses_murmur = [](const Table& bucketed) {
    const auto version = bucketed.properties.find("bucketing_version");
    return version != bucketed.properties.end() && version->second == "2";
  };
  if (ours.count > 0 && uses_murmur(table) != uses_murmur(exported)) {
    return "the bucketing_version differs";
  }
  return {};
}

Table imported_table(Table named, const Table& exported, bool external, const StatementContext& context) {
  named.kind = external ? TableKind::external : TableKind::managed;
  named.storage = exported.storage;
  named.partition_keys = exported.partition_keys;
  named.properties = exported.properties;
  named.properties.erase("EXTERNAL");
  if (external) {
    named.properties["EXTERNAL"] = "TRUE";
  }
  mark_changed(named.properties, context);
  check_definition(named, named.storage);
  return named;
}

void keep_named_partitions(const ast::PartitionSpec& spec, ExportRecord& record,
                           const StatementContext& context) {
  const PartitionPattern pattern = partition_values(spec, record.table, context);
  std::erase_if(record.partitions,
                [&](const Partition& partition) { return !matches_partition(pattern, partition.values); });
  if (!spec.empty() && record.partitions.empty()) {
    throw semantic_error(ErrorCode::invalid_partition,
                         fmt::format("The export lacks partition {}", partition_label(record.table, pattern)),
                         spec.front().column.range);
  }
}

/// Only the export tells what is imported, and where to.
void authorize_import(const ExportRecord& record, const Table& named, bool has_location, Catalog& catalog) {
  const Access access(catalog);
  StorageGuard guard(catalog, access);
  guard.check_definition(record.table.storage.format, record.table.properties);
  for (const Partition& partition : record.partitions) {
    guard.check_definition(partition.storage.format, partition.properties);
  }
  if (const TablePtr table = catalog.find_table(named.database, named.name)) {
    access.require({"INSERT"}, *table);
    access.require({"DELETE"}, *table);
    if (has_location) {
      access.require_owner(*table);
    }
    return;
  }
  access.require_owner(*catalog.database(named.database));
  guard.check_default_location(named.database, named.name);
}

}  // namespace

StatementPlan plan_ddl(const ast::Export& exported, const DdlAnalysis& analysis) {
  const TablePtr table = analysis.table(exported.table);
  refuse_materialized_view(*table, "exported", exported.table.range);
  if (table->kind == TableKind::view) {
    throw semantic_error(ddl_error::write_to_view,
                         fmt::format("{} is a view, and cannot be exported", table->qualified_name()),
                         exported.table.range);
  }
  return ddl_plan(ddl::Export{table, checked_pattern(exported.partition, *table, analysis),
                              user_location(exported.path, analysis.context)});
}

StatementPlan plan_ddl(const ast::Import& imported, const DdlAnalysis& analysis) {
  const StatementContext& context = analysis.context;
  ExportRecord record = read_export(user_location(imported.path, context));
  keep_named_partitions(imported.partition, record, context);
  std::optional<std::string> location;
  if (imported.location) {
    location = user_location(*imported.location, context);
  }
  // An external table without a LOCATION reads the files where they are.
  const bool in_place = imported.external && !location;
  Table named = named_table(imported.table.value_or(ast::TableName{.name = record.table.name}), analysis);
  authorize_import(record, named, imported.external || location, analysis.catalog);

  ddl::Import operation{.table = analysis.catalog.find_table(named.database, named.name)};
  if (!operation.table) {
    Table table = imported_table(std::move(named), record.table, imported.external, context);
    if (!in_place || !table.partition_keys.empty()) {
      table.storage.location =
          location.value_or(default_location(*analysis.catalog.database(table.database), table.name));
    }
    operation.table = std::make_shared<const Table>(std::move(table));
    operation.create_table = true;
  } else if (const auto obstacle = import_obstacle(imported, record.table, *operation.table, location);
             !obstacle.empty()) {
    throw semantic_error(
        ddl_error::incompatible_import,
        fmt::format("Cannot import into {}: {}", operation.table->qualified_name(), obstacle));
  }
  const Table& table = *operation.table;
  refuse_materialized_view(table, "imported into", {});
  if (table.partition_keys.empty() && !in_place) {
    operation.data = record.table.storage.location;
  }
  for (Partition& partition : record.partitions) {
    std::string data;
    if (!in_place) {
      const std::string name = partition_name(table.partition_keys, partition.values);
      data = std::exchange(partition.storage.location,
                           child_path(location.value_or(table.storage.location), name));
    }
    partition.created = start_seconds(context);
    operation.partitions.emplace_back(std::make_shared<const Partition>(std::move(partition)),
                                      std::move(data));
  }
  return ddl_plan(std::move(operation));
}

}  // namespace hq
