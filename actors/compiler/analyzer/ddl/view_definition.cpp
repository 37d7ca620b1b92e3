#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/compiler/analyzer/query_checks.hpp"
#include "actors/messages/access.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"

namespace hq {
namespace {

/// Gives the view its text, and all the query's columns as stored ones.
void set_query(Table& view, const ast::Query& query, const DdlAnalysis& analysis) {
  const QueryShape shape = check_query(query, analysis.context, analysis.catalog);
  if (!shape.temporary_tables.empty()) {
    throw semantic_error("A view cannot read the temporary table " + shape.temporary_tables.front(),
                         query.range);
  }
  if (std::ranges::count(shape.tables, view.qualified_name()) > 0) {
    throw semantic_error(fmt::format("Recursive view: {} would read itself", view.qualified_name()),
                         query.range);
  }
  view.kind = TableKind::view;
  view.view_text = analysis.text(query.range);
  view.view_database = analysis.context.database;
  view.view_author = Access(analysis.catalog).is_administrator() ? "" : analysis.context.user;
  view.storage.columns.clear();
  view.partition_keys.clear();
  for (const Field& field : shape.fields) {
    view.storage.columns.push_back({field.name, field.type});
  }
}

void name_view_columns(Table& view, const ast::CreateView& create) {
  std::vector<TableColumn>& columns = view.storage.columns;
  if (create.columns.size() != columns.size()) {
    throw semantic_error(ddl_error::view_column_count,
                         fmt::format("The view names {} columns, but its query gives {}",
                                     create.columns.size(), columns.size()),
                         create.name.range);
  }
  for (size_t i = 0; i < columns.size(); ++i) {
    columns[i] = column_of({create.columns[i].name, columns[i].type, create.columns[i].comment});
  }
}

void split_off_partition_keys(Table& view, const ast::Names& keys) {
  std::vector<TableColumn>& columns = view.storage.columns;
  if (keys.size() == columns.size()) {
    throw semantic_error(ddl_error::view_only_partition_columns,
                         "A view needs a column that is not in PARTITIONED ON", keys.front().range);
  }
  for (auto key = keys.rbegin(); key != keys.rend(); ++key) {
    if (columns.empty() || columns.back().name != key->text) {
      throw semantic_error(ddl_error::view_partition_mismatch,
                           "PARTITIONED ON must name the last columns of the view, in their order",
                           key->range);
    }
    view.partition_keys.insert(view.partition_keys.begin(), std::move(columns.back()));
    columns.pop_back();
  }
}

StatementPlan plan_replacement(const TablePtr& old, Table view, const DdlAnalysis& analysis) {
  if (!same_columns(old->partition_keys, view.partition_keys) && !analysis.catalog.partitions(*old).empty()) {
    throw semantic_error(
        ddl_error::replace_partitioned_view,
        fmt::format("View {} has partitions, so its partition columns must stay", view.qualified_name()));
  }
  mark_changed(view.properties, analysis.context);
  return ddl_plan(ddl::AlterTable{old, std::make_shared<const Table>(std::move(view))});
}

}  // namespace

StatementPlan plan_ddl(const ast::CreateView& create, const DdlAnalysis& analysis) {
  if (create.or_replace && create.if_not_exists) {
    throw semantic_error("OR REPLACE and IF NOT EXISTS cannot go together", create.name.range);
  }
  Table view = named_table(create.name, analysis);
  const TablePtr old = find_namesake(view, analysis.catalog);
  if (old && create.if_not_exists) {
    return {};
  }
  if (old && !create.or_replace) {
    throw table_exists_error(view, create.name.range);
  }
  if (old && old->kind != TableKind::view) {
    throw semantic_error(ddl_error::not_a_view,
                         fmt::format("{} is a table, not a view", old->qualified_name()), create.name.range);
  }
  if (old) {
    view = *old;
  }
  set_query(view, *create.query, analysis);
  if (!create.columns.empty()) {
    name_view_columns(view, create);
  }
  split_off_partition_keys(view, create.partitioned_on);
  if (create.comment) {
    view.properties["comment"] = *create.comment;
  }
  set_properties(view.properties, create.properties);
  check_definition(view, view.storage);
  if (old) {
    return plan_replacement(old, std::move(view), analysis);
  }
  return ddl_plan(ddl::CreateTable{std::make_shared<const Table>(std::move(view)), create.if_not_exists});
}

StatementPlan plan_view_query(const TablePtr& view, const ast::Query& query, const DdlAnalysis& analysis) {
  Table changed = *view;
  set_query(changed, query, analysis);
  check_definition(changed, changed.storage);
  return plan_replacement(view, std::move(changed), analysis);
}

}  // namespace hq
