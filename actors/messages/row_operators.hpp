#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/expr.hpp"
#include "serde/storage_format.hpp"

// Operators that pass rows along within a task. Logical and physical plans both hold them.
namespace hq {

/// A column and how it is computed. One that passes a column on unchanged may keep its id.
struct Projection {
  Column column;
  ExprPtr expr;
};

struct Filter {
  /// Boolean terms that must all be TRUE.
  std::vector<ExprPtr> conditions;
};

struct Select {
  std::vector<Projection> projections;
};

/// Emits each row once for every variant. Grouping sets and several DISTINCT aggregates are built on it.
struct Expand {
  std::vector<Column> columns;
  /// Each has one expression a column.
  std::vector<std::vector<ExprPtr>> variants;
};

/// Joins each row with the rows that a table function makes of it. Output: the input, then `generated`.
struct LateralView {
  std::string function;
  std::vector<ExprPtr> arguments;
  std::vector<Column> generated;
  bool outer = false;
};

struct FrameBound {
  enum class Kind : uint8_t { unbounded_preceding, preceding, current_row, following, unbounded_following };
  Kind kind = Kind::unbounded_preceding;
  int64_t amount = 0;
};

struct WindowCall {
  Column column;
  /// A window function or an aggregate.
  std::string function;
  std::vector<ExprPtr> arguments;
  bool distinct = false;
  /// ROWS, as opposed to RANGE.
  bool by_rows = false;
  FrameBound start;
  FrameBound end;
};

/// Output: the input, then one column a call.
struct Window {
  std::vector<ExprPtr> partition_by;
  std::vector<SortKey> order_by;
  std::vector<WindowCall> calls;
};

/// TRANSFORM: pipes rows through a program.
struct Script {
  std::string command;
  std::vector<ExprPtr> arguments;
  std::vector<Column> columns;
  StorageFormat input_format;
  StorageFormat output_format;
};

struct Limit {
  uint64_t offset = 0;
  uint64_t count = 0;
};

}  // namespace hq
