#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/error.hpp"
#include "parser/ast/expression.hpp"
#include "parser/ast/name.hpp"
#include "parser/ast/storage.hpp"

namespace hq::ast {

struct TableRef;
using TableRefPtr = std::shared_ptr<const TableRef>;

struct TableSample {
  enum class Kind : uint8_t { bucket, percent, rows, bytes };
  Kind kind = Kind::bucket;
  /// BUCKET `bucket` OUT OF `bucket_count` [ON `on`].
  int64_t bucket = 0;
  int64_t bucket_count = 0;
  Expressions on;
  double percent = 0;
  /// Rows or bytes.
  int64_t amount = 0;
  SourceRange range;
};

/// A table, a view or a CTE.
struct NamedTable {
  TableName name;
  Name alias;
  /// `t('key'='value')` overrides table properties for this read.
  Properties properties;
  std::optional<TableSample> sample;
};

/// `(query) alias [(columns)]`. Also `(VALUES ...) alias` and `TABLE(VALUES ...) alias`.
struct DerivedTable {
  QueryPtr query;
  Name alias;
  Names columns;
};

/// A comma is `cross`. Any kind may lack a condition, and `cross` may have one.
enum class JoinKind : uint8_t { inner, cross, left_outer, right_outer, full_outer, left_semi };

/// Joins nest to the left unless parentheses say otherwise.
struct Join {
  JoinKind kind = JoinKind::inner;
  TableRefPtr left;
  TableRefPtr right;
  ExpressionPtr condition;
  Names using_columns;
};

struct LateralView {
  TableRefPtr input;
  bool outer = false;
  /// A `Call`.
  ExpressionPtr function;
  Name alias;
  /// Empty if the function is to name them.
  Names columns;
};

struct TableRef {
  std::variant<NamedTable, DerivedTable, Join, LateralView> node;
  SourceRange range;
  int height = 1;
};

struct SelectItem {
  ExpressionPtr expression;
  /// None, one, or for a table function `AS (a, b)`.
  Names aliases;
};

/// `/*+ MAPJOIN(a, b) */`, in lower case.
struct Hint {
  std::string name;
  std::vector<std::string> arguments;
};

/// SELECT TRANSFORM, MAP or REDUCE.
struct Transform {
  Expressions inputs;
  std::optional<RowFormat> input_format;
  std::optional<std::string> record_writer;
  std::string command;
  /// Empty without AS. A column written without a type is a string.
  ColumnDefinitions outputs;
  std::optional<RowFormat> output_format;
  std::optional<std::string> record_reader;
  SourceRange range;
};

struct GroupBy {
  enum class Kind : uint8_t { plain, rollup, cube, grouping_sets };
  Kind kind = Kind::plain;
  /// Empty for `GROUP BY ()` and for `GROUP BY GROUPING SETS (...)`, whose keys are those of its sets.
  Expressions keys;
  std::vector<Expressions> sets;
  SourceRange range;
};

struct NamedWindow {
  Name name;
  Window window;
};

struct Select {
  std::vector<Hint> hints;
  bool distinct = false;
  /// Empty when there is a `transform`.
  std::vector<SelectItem> items;
  std::shared_ptr<const Transform> transform;
  /// Null without FROM.
  TableRefPtr from;
  ExpressionPtr where;
  std::optional<GroupBy> group_by;
  ExpressionPtr having;
  std::vector<NamedWindow> windows;
  ExpressionPtr qualify;
};

/// Two or more operands under one operator, applied from the left. As in Hive, all three operators bind
/// equally, and where the operator changes, what came before becomes the first operand.
struct SetOperation {
  enum class Kind : uint8_t { union_rows, intersect, except };
  Kind kind = Kind::union_rows;
  bool all = false;
  std::vector<QueryPtr> operands;
};

/// The rows may differ in length: the analyzer says so.
struct Values {
  std::vector<Expressions> rows;
};

struct CommonTable {
  Name name;
  Names columns;
  QueryPtr query;
};
using CommonTables = std::vector<CommonTable>;

struct Limit {
  int64_t count = 0;
  int64_t offset = 0;
};

/// `FROM t SELECT ...` is the same as `SELECT ... FROM t`. A `QueryPtr` body is a query in parentheses that
/// has clauses both inside and outside them.
struct Query {
  CommonTables with;
  std::variant<Select, SetOperation, Values, QueryPtr> body;
  SortKeys order_by;
  Expressions cluster_by;
  Expressions distribute_by;
  SortKeys sort_by;
  std::optional<Limit> limit;
  SourceRange range;
  int height = 1;
};

}  // namespace hq::ast
