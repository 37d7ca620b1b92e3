#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "actors/compiler/analyzer/ddl/alterations.hpp"
#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/messages/table_parts.hpp"

namespace hq {
namespace {

/// The metastore's rule, which looks at neither lengths nor the parts of nested types.
bool may_change_type(const Type& from, const Type& to) {
  using enum TypeKind;
  constexpr std::array widening = {tinyint, smallint, integer, bigint, decimal, float32, float64};
  if (from.kind() == to.kind() || from.is(null)) {
    return true;
  }
  if (from.is_numeric() && to.is_numeric()) {
    return std::ranges::find(widening, from.kind()) < std::ranges::find(widening, to.kind());
  }
  if (from.is_text()) {
    return to.is_text() || to.is(float64);
  }
  return to.is_text() && (from.is_numeric() || from.is(date) || from.is(timestamp));
}

/// Files are read by position, so that is how the columns are paired.
void check_type_changes(std::span<const TableColumn> before, std::span<const TableColumn> after,
                        const Settings& settings) {
  if (!settings.boolean("hive.metastore.disallow.incompatible.col.type.changes")) {
    return;
  }
  for (size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    if (!may_change_type(before[i].type, after[i].type)) {
      throw semantic_error(fmt::format(
          "Column {} of type {} is incompatible with the {} values at its position. To allow it, set "
          "hive.metastore.disallow.incompatible.col.type.changes=false",
          after[i].name, after[i].type.name(), before[i].type.name()));
    }
  }
}

void check_layout_columns(const StorageDescriptor& storage) {
  std::vector<std::string> needed = storage.bucketing.columns;
  needed.insert(needed.end(), storage.skew.columns.begin(), storage.skew.columns.end());
  for (const SortColumn& column : storage.bucketing.sorted_by) {
    needed.push_back(column.name);
  }
  for (const std::string& name : needed) {
    if (!find_column(storage.columns, name)) {
      throw semantic_error(
          fmt::format("Column {} must stay: the table is clustered, sorted or skewed by it", name));
    }
  }
}

void finish_column_change(const std::vector<TableColumn>& before, const ast::Constraints& constraints,
                          Table& table, const StorageDescriptor& storage, const DdlAnalysis& analysis) {
  check_layout_columns(storage);
  if (&storage != &table.storage) {
    if (!constraints.empty()) {
      throw semantic_error("A partition cannot have constraints of its own", constraints.front().range);
    }
    return;
  }
  check_type_changes(before, storage.columns, analysis.context.settings);
  const std::vector<TableColumn> columns = all_columns(table);
  std::erase_if(table.constraints, [&](const Constraint& constraint) {
    return std::ranges::any_of(constraint.columns,
                               [&](const std::string& name) { return !find_column(columns, name); });
  });
  check_constraint_expressions(table, analysis);
  add_constraints(constraints, table, analysis);
}

void rename_in_layout(const std::string& from, const std::string& to, StorageDescriptor& storage) {
  std::ranges::replace(storage.bucketing.columns, from, to);
  for (SortColumn& column : storage.bucketing.sorted_by) {
    if (column.name == from) {
      column.name = to;
    }
  }
}

void rename_in_constraints(const std::string& from, const std::string& to, Table& table) {
  for (Constraint& constraint : table.constraints) {
    std::ranges::replace(constraint.columns, from, to);
    if (constraint.parent_table == table.qualified_name()) {
      std::ranges::replace(constraint.parent_columns, from, to);
    }
  }
}

}  // namespace

void alter_columns(const ast::alter::AddColumns& add, Table& table, StorageDescriptor& storage,
                   const DdlAnalysis& analysis) {
  const std::vector<TableColumn> before = storage.columns;
  if (add.replace) {
    storage.columns.clear();
  }
  for (TableColumn& column : columns_of(add.columns)) {
    storage.columns.push_back(std::move(column));
  }
  finish_column_change(before, add.constraints, table, storage, analysis);
}

void alter_columns(const ast::alter::ChangeColumn& change, Table& table, StorageDescriptor& storage,
                   const DdlAnalysis& analysis) {
  const std::string& old_name = change.old_name.text;
  if (find_column(table.partition_keys, old_name)) {
    throw semantic_error(ErrorCode::invalid_column,
                         fmt::format("{} is a partition column; PARTITION COLUMN changes its type", old_name),
                         change.old_name.range);
  }
  if (std::ranges::count(storage.skew.columns, old_name) > 0) {
    throw semantic_error(ddl_error::change_skewed_column,
                         fmt::format("{} is a skewed column, and cannot be changed", old_name),
                         change.old_name.range);
  }
  const std::vector<TableColumn> before = storage.columns;
  std::vector<TableColumn>& columns = storage.columns;
  size_t place = place_of_column(columns, change.old_name);
  TableColumn column = column_of(change.column);
  column.comment = change.column.comment.value_or(columns[place].comment);
  columns.erase(columns.begin() + static_cast<ptrdiff_t>(place));
  if (change.first) {
    place = 0;
  } else if (!change.after.empty() && change.after.text != old_name) {
    place = place_of_column(columns, change.after) + 1;
  }
  columns.insert(columns.begin() + static_cast<ptrdiff_t>(place), column);
  rename_in_layout(old_name, column.name, storage);
  if (&storage == &table.storage) {
    rename_in_constraints(old_name, column.name, table);
  }
  finish_column_change(before, change.constraints, table, storage, analysis);
}

}  // namespace hq
