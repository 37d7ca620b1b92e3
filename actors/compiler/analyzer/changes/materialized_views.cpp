#include "actors/compiler/analyzer/changes/materialized_views.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "actors/compiler/analyzer/ddl/ddl_analyzer.hpp"
#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/compiler/analyzer/inserts/insert.hpp"
#include "actors/compiler/analyzer/queries/query.hpp"
#include "actors/compiler/analyzer/sources/views.hpp"
#include "actors/messages/materialized_view.hpp"
#include "actors/messages/table_parts.hpp"
#include "core/ascii.hpp"

namespace hq {
namespace {

/// Notes the sources before they are read: if they change in between, the view counts as outdated.
PlanPtr plan_view_sink(Table view, std::span<const ExprPtr> values, const PlanPtr& rows,
                       Destination::Kind kind, SourceRange range, Analysis& analysis) {
  for (const TablePtr& source : analysis.tables_read()) {
    if (source->temporary) {
      throw semantic_error("A materialized view cannot read the temporary table " + source->qualified_name(),
                           range);
    }
    if (source->qualified_name() == view.qualified_name()) {
      throw semantic_error(fmt::format("Recursive view: {} would read itself", view.qualified_name()), range);
    }
  }
  note_sources(view.properties, analysis.tables_read(), analysis.catalog());
  Select select;
  for (const ExprPtr& value : values) {
    select.projections.push_back(analysis.project(value));
  }
  return plan_whole_table_sink(make_plan(std::move(select), {rows}), kind,
                               std::make_shared<const Table>(std::move(view)), 0, analysis);
}

/// The CREATE TABLE AS that makes the same files.
ast::CreateTable table_syntax(const ast::CreateMaterializedView& create, const Settings& settings) {
  ast::CreateTable table{.name = create.name, .query = create.query};
  table.comment = create.comment;
  table.row_format = create.row_format;
  table.file_format = create.file_format;
  table.location = create.location;
  table.properties = create.properties;
  if (!create.file_format && !create.row_format) {
    table.file_format.emplace().name = to_lower(settings.text("hive.materializedview.fileformat"));
  }
  return table;
}

}  // namespace

std::vector<PlanPtr> analyze_create_materialized_view(const ast::CreateMaterializedView& create,
                                                      const Environment& environment) {
  Analysis& analysis = environment.analysis;
  const StatementContext& context = analysis.context();
  if (create.if_not_exists && analysis.catalog().find_table(create.name.database, create.name.name)) {
    return {};
  }
  analysis.define_view();
  const Relation rows = analyze_query(*create.query, environment);
  const std::vector<Field> fields = fields_of(rows);
  Table view = *table_for_query(table_syntax(create, context.settings), fields, context, analysis.catalog());
  if (view.kind != TableKind::managed) {
    throw semantic_error("A materialized view cannot be external", create.name.range);
  }
  view.view_text = context.text.substr(create.query->range.offset, create.query->range.length);
  view.view_database = context.database;
  view.properties[rewrite_enabled_property] = create.rewrite ? "true" : "false";

  // Partition columns go to the end, wherever the query has them.
  std::vector<TableColumn>& columns = view.storage.columns;
  std::vector<ExprPtr> values;
  for (const Column& column : rows.plan->columns) {
    values.push_back(make_column(column));
  }
  for (const ast::Name& key : create.partitioned_on) {
    const auto place = static_cast<ptrdiff_t>(place_of_column(columns, key));
    view.partition_keys.push_back(columns[place]);
    columns.erase(columns.begin() + place);
    std::rotate(values.begin() + place, values.begin() + place + 1, values.end());
  }
  if (columns.empty()) {
    throw semantic_error(ddl_error::view_only_partition_columns,
                         "A view needs a column that is not in PARTITIONED ON", create.name.range);
  }
  check_definition(view, view.storage);
  return {plan_view_sink(std::move(view), values, rows.plan, Destination::Kind::new_table,
                         create.query->range, analysis)};
}

std::vector<PlanPtr> analyze_rebuild(const ast::TableName& name, const Environment& environment) {
  Analysis& analysis = environment.analysis;
  const TablePtr view = analysis.catalog().table(name.database, name.name, name.range);
  check_table_kind(*view, ast::TableKind::materialized_view, "ALTER", name.range);
  analysis.define_view();
  const Relation rows = expand_view(*view, name.range, environment);
  const std::vector<TableColumn> columns = all_columns(*view);
  std::vector<ExprPtr> values;
  for (const ScopeColumn& column : rows.scope.columns()) {
    const Type& declared = columns[values.size()].type;
    // A format may have given the column a type of its own: text, or other names for the fields of a struct.
    const Type& type = column.value->type;
    if (type != declared && !declared.is(TypeKind::string) &&
        (type.is_primitive() || type.kind() != declared.kind())) {
      throw semantic_error(
          fmt::format("The query of {} now gives column {} as {}, not {}; create the view again",
                      view->qualified_name(), column.name, column.value->type.name(), declared.name()),
          name.range);
    }
    values.push_back(column.value);
  }
  return {plan_view_sink(*view, values, rows.plan, Destination::Kind::rebuilt_view, name.range, analysis)};
}

}  // namespace hq
