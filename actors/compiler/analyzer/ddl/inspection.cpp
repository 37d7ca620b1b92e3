#include <fmt/core.h>

#include "actors/compiler/analyzer/ddl/ddl_analyzer.hpp"
#include "actors/compiler/analyzer/ddl/partition_clauses.hpp"
#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/compiler/analyzer/queries/values.hpp"
#include "actors/messages/table_parts.hpp"
#include "core/ascii.hpp"

namespace hq {
namespace {

std::string shown_database(const ast::Show& show, const DdlAnalysis& analysis) {
  return analysis.catalog
      .database(show.database.text, show.database.empty() ? Position() : show.database.range)
      ->name;
}

StatementPlan plan_table_status(const ast::Show& show, const DdlAnalysis& analysis) {
  ddl::ShowTableStatus status{shown_database(show, analysis), show.pattern.value_or("*")};
  if (!show.partition.empty()) {
    const TablePtr table = analysis.catalog.table(status.database, to_lower(status.pattern));
    status.partition = existing_partition(show.partition, *table, analysis);
  }
  return ddl_plan(std::move(status), {"tab_name"});
}

StatementPlan plan_partition_list(const ast::Show& show, const DdlAnalysis& analysis) {
  const TablePtr table = analysis.table(show.table);
  if (table->partition_keys.empty()) {
    throw semantic_error(ddl_error::not_partitioned,
                         fmt::format("Table {} is not a partitioned table", table->qualified_name()),
                         show.table.range);
  }
  return ddl_plan(ddl::ShowPartitions{table, partition_values(show.partition, *table, analysis.context)},
                  {"partition"});
}

/// Hive gives the heading of these lists as their first row. Here no compaction or transaction outlasts its
/// statement, so there is no other.
StatementPlan plan_heading(const std::vector<std::string>& titles, const DdlAnalysis& ddl_analysis) {
  std::vector<std::vector<ExprPtr>> columns;
  std::vector<Field> fields;
  for (const std::string& title : titles) {
    columns.push_back({make_string(title)});
    fields.push_back({to_lower(title), TypeKind::string});
  }
  Analysis analysis(ddl_analysis.context, ddl_analysis.catalog);
  const PlanPtr heading = constant_rows(columns, 1, analysis);
  StatementPlan plan = analysis.finish();
  plan.result = heading;
  plan.result_fields = std::move(fields);
  return plan;
}

/// The parts that DESCRIBE can name in a value of this type.
std::vector<TableColumn> named_parts(const Type& type) {
  if (type.is(TypeKind::array)) {
    return {{"$elem$", type.element()}};
  }
  if (type.is(TypeKind::map)) {
    return {{"$key$", type.key()}, {"$value$", type.value()}};
  }
  std::vector<TableColumn> parts;
  if (type.is(TypeKind::structure)) {
    for (const Field& field : type.fields()) {
      parts.push_back({to_lower(field.name), field.type});
    }
  }
  return parts;
}

}  // namespace

StatementPlan plan_ddl(const ast::Show& show, const DdlAnalysis& analysis) {
  using enum ast::Show::Kind;
  switch (show.kind) {
    case databases:
      return ddl_plan(ddl::ShowDatabases{show.pattern}, {"database_name"});
    case tables:
    case views:
      return ddl_plan(ddl::ShowTables{shown_database(show, analysis), show.pattern, show.kind == views},
                      {"tab_name"});
    case table_extended:
      return plan_table_status(show, analysis);
    case columns:
      return ddl_plan(ddl::ShowColumns{analysis.table(show.table), show.pattern}, {"field"});
    case partitions:
      return plan_partition_list(show, analysis);
    case table_properties:
      return ddl_plan(ddl::ShowProperties{analysis.table(show.table), show.key},
                      show.key ? std::vector<std::string>{"prpt_value"}
                               : std::vector<std::string>{"prpt_name", "prpt_value"});
    case create_table:
      return ddl_plan(ddl::ShowCreateTable{analysis.table(show.table)}, {"createtab_stmt"});
    case create_database:
      return ddl_plan(
          ddl::ShowCreateDatabase{analysis.catalog.database(show.database.text, show.database.range)},
          {"createdb_stmt"});
    case functions:
      return ddl_plan(ddl::ShowFunctions{show.pattern, show.like}, {"tab_name"});
    case conf:
      return ddl_plan(ddl::ShowSetting{show.key.value_or("")}, {"default", "type", "desc"});
    case materialized_views:
      return ddl_plan(ddl::ShowTables{shown_database(show, analysis), show.pattern, false,
                                      /*only_materialized_views=*/true},
                      {"tab_name"});
    case locks:
      return plan_lock_list(show, analysis);
    case compactions:
      return plan_heading({"CompactionId", "Database", "Table", "Partition", "Type", "State", "Worker",
                           "Start Time", "Duration(ms)", "HadoopJobId"},
                          analysis);
    case transactions:
      break;
  }
  return plan_heading(
      {"Transaction ID", "Transaction State", "Started Time", "Last Heartbeat Time", "User", "Hostname"},
      analysis);
}

StatementPlan plan_ddl(const ast::DescribeTable& describe, const DdlAnalysis& analysis) {
  using Detail = ast::DescribeTable::Detail;
  const std::vector<std::string> header = {"col_name", "data_type", "comment"};
  const TablePtr table = analysis.table(describe.table);
  const PartitionPtr partition =
      describe.partition.empty() ? nullptr : existing_partition(describe.partition, *table, analysis);
  const bool formatted = describe.detail == Detail::formatted;
  if (describe.column.empty()) {
    const ddl::Detail brief = describe.detail == Detail::plain ? ddl::Detail::plain : ddl::Detail::extended;
    return ddl_plan(ddl::DescribeTable{table, partition, formatted ? ddl::Detail::formatted : brief}, header);
  }
  std::vector<TableColumn> parts = all_columns(*table);
  TableColumn column;
  for (const ast::Name& name : describe.column) {
    column = parts[place_of_column(parts, name)];
    parts = named_parts(column.type);
  }
  return ddl_plan(ddl::DescribeColumn{table, partition, column, formatted && describe.column.size() == 1},
                  header);
}

StatementPlan plan_ddl(const ast::DescribeDatabase& describe, const DdlAnalysis& analysis) {
  return ddl_plan(ddl::DescribeDatabase{analysis.catalog.database(describe.name.text, describe.name.range),
                                        describe.extended},
                  {"db_name", "comment", "location", "owner_name", "owner_type", "parameters"});
}

StatementPlan plan_ddl(const ast::DescribeFunction& describe, const DdlAnalysis&) {
  return ddl_plan(ddl::DescribeFunction{describe.name.text, describe.extended}, {"tab_name"});
}

}  // namespace hq
