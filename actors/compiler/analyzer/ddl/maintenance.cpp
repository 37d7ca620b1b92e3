#include <fmt/core.h>

#include <algorithm>

#include "actors/compiler/analyzer/ddl/ddl_analyzer.hpp"
#include "actors/compiler/analyzer/ddl/partition_clauses.hpp"
#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/messages/catalog_requests.hpp"
#include "actors/messages/location.hpp"
#include "actors/messages/table_parts.hpp"

namespace hq {
namespace {

std::vector<size_t> analyzed_columns(const ast::Analyze& analyze, const Table& table) {
  const std::vector<TableColumn>& columns = table.storage.columns;
  std::vector<size_t> places;
  for (const ast::Name& name : analyze.columns) {
    if (find_column(table.partition_keys, name.text)) {
      throw semantic_error(ddl_error::partition_column_statistics,
                           fmt::format("{} is a partition column, which has no statistics", name.text),
                           name.range);
    }
    const size_t place = place_of_column(columns, name);
    if (!columns[place].type.is_primitive()) {
      throw semantic_error(fmt::format("{} is not of a primitive type, and has no statistics", name.text),
                           name.range);
    }
    if (std::ranges::count(places, place) == 0) {
      places.push_back(place);
    }
  }
  if (analyze.for_columns && analyze.columns.empty()) {
    for (size_t place = 0; place < columns.size(); ++place) {
      if (columns[place].type.is_primitive()) {
        places.push_back(place);
      }
    }
  }
  return places;
}

StatementPlan plan_truncate_columns(const ast::Truncate& truncate, const TablePtr& table,
                                    const DdlAnalysis& analysis) {
  ddl::RewriteFiles rewrite = files_to_rewrite(table, truncate.partition, analysis);
  const StorageDescriptor& storage = rewrite.partition ? rewrite.partition->storage : table->storage;
  if (!storage.format.input_format.ends_with("RCFileInputFormat")) {
    throw semantic_error(ddl_error::truncate_columns, "Only an RCFile table can have columns truncated",
                         truncate.table.range);
  }
  for (const ast::Name& name : truncate.columns) {
    rewrite.cleared_columns.push_back(place_of_column(table->storage.columns, name));
    if (std::ranges::count(storage.bucketing.columns, name.text) > 0) {
      throw semantic_error(ddl_error::truncate_bucket_column,
                           fmt::format("Column {} chooses the bucket, and cannot be truncated", name.text),
                           name.range);
    }
    if (storage.skew.stored_as_directories && std::ranges::count(storage.skew.columns, name.text) > 0) {
      throw semantic_error(ddl_error::truncate_skewed_column,
                           fmt::format("Column {} is skewed, and cannot be truncated", name.text),
                           name.range);
    }
  }
  return ddl_plan(std::move(rewrite));
}

}  // namespace

StatementPlan plan_ddl(const ast::DropTable& drop, const DdlAnalysis& analysis) {
  if (!analysis.catalog.find_table(drop.name.database, drop.name.name) &&
      analysis.ignores_missing(drop.if_exists)) {
    return {};
  }
  const TablePtr table = analysis.stored_table(drop.name);
  if (drop.if_exists && drop.kind != kind_in_statements(*table)) {
    return {};
  }
  check_table_kind(*table, drop.kind, "DROP", drop.name.range);
  return ddl_plan(ddl::DropTable{table, drop.purge});
}

StatementPlan plan_ddl(const ast::Truncate& truncate, const DdlAnalysis& analysis) {
  const TablePtr table = analysis.table(truncate.table);
  refuse_materialized_view(*table, "truncated", truncate.table.range);
  if (table->kind != TableKind::managed) {
    throw semantic_error(
        ddl_error::truncate_not_managed,
        fmt::format("Cannot truncate {}, which is not a managed table", table->qualified_name()),
        truncate.table.range);
  }
  if (!truncate.columns.empty()) {
    return plan_truncate_columns(truncate, table, analysis);
  }
  return ddl_plan(ddl::Truncate{table, checked_pattern(truncate.partition, *table, analysis)});
}

StatementPlan plan_ddl(const ast::Msck& msck, const DdlAnalysis& analysis) {
  ddl::CheckPartitions check{.repair = msck.repair, .add = msck.add, .drop = msck.drop};
  if (msck.table) {
    check.tables = {analysis.table(*msck.table)};
    check.partitions = partition_values(msck.partition, *check.tables.front(), analysis.context);
  } else {
    check.tables = analysis.catalog.ask({request::Tables{analysis.context.database}})->tables;
  }
  std::erase_if(check.tables, [](const TablePtr& table) { return table->kind == TableKind::view; });
  return ddl_plan(std::move(check), {"result"});
}

StatementPlan plan_ddl(const ast::CatalogMaintenance& maintenance, const DdlAnalysis& analysis) {
  using Kind = ast::CatalogMaintenance::Kind;
  if (maintenance.kind == Kind::check) {
    return ddl_plan(ddl::CheckCatalog{}, {"problem", "name", "path"});
  }
  std::string path = resolve_location(maintenance.path, analysis.context.working_directory);
  return maintenance.kind == Kind::backup ? ddl_plan(ddl::BackupCatalog{std::move(path)})
                                          : ddl_plan(ddl::RestoreCatalog{std::move(path)});
}

StatementPlan plan_ddl(const ast::Analyze& analyze, const DdlAnalysis& analysis) {
  const TablePtr table = analysis.table(analyze.table);
  if (table->kind == TableKind::view) {
    throw semantic_error(ddl_error::analyze_view,
                         fmt::format("{} is a view, and has no statistics", table->qualified_name()),
                         analyze.table.range);
  }
  return ddl_plan(ddl::Analyze{table, checked_pattern(analyze.partition, *table, analysis), !analyze.noscan,
                               analyzed_columns(analyze, *table)});
}

}  // namespace hq
