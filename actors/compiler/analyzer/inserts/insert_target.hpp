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

}  // namespace hq
