#pragma once

#include <optional>
#include <string>
#include <vector>

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/dml.hpp"

namespace hq {

/// The table that an INSERT writes, and which of its columns the query fills.
struct InsertTarget {
  /// Without `staging`.
  Destination destination;
  /// What a written row holds: the table's columns, then the dynamic partition keys.
  std::vector<Field> columns;
  /// For each column of the query, its place in `columns`.
  std::vector<size_t> filled;
  SourceRange range;

  const Table& table() const { return *destination.table; }
};

/// Nothing when IF NOT EXISTS names a partition that exists.
std::optional<InsertTarget> resolve_target(const ast::TableDestination& syntax, Analysis& analysis);

/// With all partition keys dynamic, whatever the settings say of that, and without `filled`.
InsertTarget whole_table_target(const ast::TableName& name, Analysis& analysis);
/// Sets `filled` by a list of columns. An empty list means all.
void list_columns(InsertTarget& target, const ast::Names& names, Warnings& warnings);

}  // namespace hq
