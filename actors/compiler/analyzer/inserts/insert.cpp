#include "actors/compiler/analyzer/inserts/insert.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "actors/compiler/analyzer/ddl/ddl_analyzer.hpp"
#include "actors/compiler/analyzer/expressions/expression_binder.hpp"
#include "actors/compiler/analyzer/inserts/column_values.hpp"
#include "actors/compiler/analyzer/inserts/constraints.hpp"
#include "actors/compiler/analyzer/inserts/file_sinks.hpp"
#include "actors/compiler/analyzer/queries/common_tables.hpp"
#include "actors/compiler/analyzer/queries/ordering.hpp"
#include "actors/compiler/analyzer/queries/query.hpp"
#include "actors/compiler/analyzer/queries/values.hpp"
#include "actors/compiler/analyzer/query_error_codes.hpp"
#include "actors/compiler/analyzer/sources/from_clause.hpp"

namespace hq {
namespace {

// Each value goes straight to its column's type, so the rows need no type in common.
PlanPtr plan_values(const ast::Values& values, const InsertTarget& target, const Environment& environment) {
  check_width(target, row_width(values));
  Analysis& analysis = environment.analysis;
  const Scope no_columns;
  Block block{environment, no_columns};
  const ExpressionBinder binder(block, {.name = "VALUES"});
  std::vector<std::vector<ExprPtr>> columns;
  for (const size_t place : target.filled) {
    const ExprPtr fallback = default_value(target, place, analysis);
    std::vector<ExprPtr> cells;
    for (const ast::Expressions& row : values.rows) {
      const ast::Expression& cell = *row[columns.size()];
      cells.push_back(is_default_keyword(cell) ? fallback
                                               : convert_for_column(binder.bind(cell), target.columns[place],
                                                                    cell.range, analysis));
    }
    columns.push_back(std::move(cells));
  }
  return constant_rows(columns, values.rows.size(), analysis);
}

PlanPtr plan_rows(const ast::Query& query, const InsertTarget& target, const Environment& environment) {
  const auto* values = std::get_if<ast::Values>(&query.body);
  if (values && !has_ordering(query)) {
    return plan_values(*values, target, environment);
  }
  PlanPtr rows = analyze_query(query, environment).plan;
  check_width(target, rows->columns.size());
  return rows;
}

// The query's rows with all of the target's columns, in its order and types.
PlanPtr fit_to_target(const PlanPtr& rows, const InsertTarget& target, Analysis& analysis) {
  std::vector<ExprPtr> values(target.columns.size());
  for (size_t i = 0; i < target.filled.size(); ++i) {
    const size_t place = target.filled[i];
    values[place] =
        convert_for_column(make_column(rows->columns[i]), target.columns[place], target.range, analysis);
  }
  return select_row(rows, values, target, analysis);
}

// Null when the branch has nothing to do.
PlanPtr plan_branch(const ast::InsertBranch& branch, size_t number, const Environment& environment) {
  Analysis& analysis = environment.analysis;
  if (const auto* directory = std::get_if<ast::DirectoryDestination>(&branch.destination)) {
    const Relation rows = analyze_query(*branch.query, environment);
    const TablePtr table = table_for_directory(*directory, fields_of(rows), analysis.context());
    return plan_whole_table_sink(rows.plan, Destination::Kind::directory, table, number, analysis);
  }
  const std::optional<InsertTarget> target =
      resolve_target(std::get<ast::TableDestination>(branch.destination), analysis);
  if (!target) {
    return nullptr;
  }
  const PlanPtr rows = fit_to_target(plan_rows(*branch.query, *target, environment), *target, analysis);
  return plan_file_sink(enforce_constraints(rows, *target, analysis), target->destination, number, analysis);
}

// Two appends both land, but an overwrite would discard what another branch wrote to the same place.
void check_no_conflict(const Destination& added, std::span<const PlanPtr> sinks, SourceRange range) {
  const bool dynamic =
      std::find(added.partition.begin(), added.partition.end(), std::nullopt) != added.partition.end();
  for (const PlanPtr& sink : sinks) {
    const Destination& earlier = sink->as<FileSink>()->destination;
    if (!dynamic && (added.overwrite || earlier.overwrite) && earlier.partition == added.partition &&
        earlier.table->storage.location == added.table->storage.location) {
      throw semantic_error(
          query_error::repeated_destination,
          "One statement cannot overwrite a table, partition or directory that it writes twice", range);
    }
  }
}

}  // namespace

PlanPtr plan_whole_table_sink(const PlanPtr& rows, Destination::Kind kind, const TablePtr& table,
                              size_t number, Analysis& analysis) {
  std::vector<TableColumn> columns = table->storage.columns;
  columns.insert(columns.end(), table->partition_keys.begin(), table->partition_keys.end());
  Select select;
  for (size_t i = 0; i < columns.size(); ++i) {
    const ExprPtr value = analysis.cast(make_column(rows->columns.at(i)), columns[i].type);
    select.projections.push_back(analysis.project(value, columns[i].name));
  }
  Destination destination{.kind = kind, .table = table, .overwrite = true};
  destination.partition.resize(table->partition_keys.size());
  return plan_file_sink(make_plan(std::move(select), {rows}), std::move(destination), number, analysis);
}

std::vector<PlanPtr> analyze_insert(const ast::Insert& insert, const Environment& environment) {
  CommonTableScope common_tables(insert.with, environment);
  Environment inner = common_tables.environment();
  SharedSource source;
  if (insert.branches.size() > 1) {
    source = {insert.source.get(), inner.analysis.share(analyze_from(*insert.source, inner), true)};
    inner.shared_source = &source;
  }
  std::vector<PlanPtr> sinks;
  for (const ast::InsertBranch& branch : insert.branches) {
    if (PlanPtr sink = plan_branch(branch, sinks.size(), inner)) {
      check_no_conflict(sink->as<FileSink>()->destination, sinks, branch.range);
      sinks.push_back(std::move(sink));
    }
  }
  return sinks;
}

std::vector<PlanPtr> analyze_create_table_as(const ast::CreateTable& create, const Environment& environment) {
  Analysis& analysis = environment.analysis;
  if (create.if_not_exists && !create.temporary &&
      analysis.catalog().find_table(create.name.database, create.name.name)) {
    return {};
  }
  const Relation rows = analyze_query(*create.query, environment);
  const TablePtr table = table_for_query(create, fields_of(rows), analysis.context(), analysis.catalog());
  if (!table) {
    return {};
  }
  return {plan_whole_table_sink(rows.plan, Destination::Kind::new_table, table, 0, analysis)};
}

}  // namespace hq
