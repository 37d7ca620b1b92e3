#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "actors/messages/row_operators.hpp"
#include "actors/messages/storage_operators.hpp"
#include "core/batch.hpp"

namespace hq {

/// Rows that the plan itself holds. A query without FROM reads one row of no columns.
struct Values {
  std::vector<Column> columns;
  Batch rows;
};

/// Reads one of `StatementPlan::shared` under ids of its own.
struct SharedRead {
  size_t index = 0;
  std::vector<Column> columns;
  /// For each column, its id in the shared plan.
  std::vector<ColumnId> sources;
};

struct AggregateCall {
  Column column;
  std::string function;
  /// None for `count(*)`.
  std::vector<ExprPtr> arguments;
  /// The optimizer turns these into plain aggregates over a further GroupBy.
  bool distinct = false;
};

/// Output: the keys, then the aggregates. Without keys there is always exactly one row.
struct GroupBy {
  std::vector<Projection> keys;
  std::vector<AggregateCall> aggregates;
};

enum class JoinKind : uint8_t {
  inner,
  left_outer,
  right_outer,
  full_outer,
  /// Left rows that have a match.
  semi,
  /// Left rows that have none.
  anti,
  /// Left rows, and a boolean column that says whether each has a match: EXISTS and IN as values.
  mark,
  /// A left outer join that fails when a row has two matches: a scalar subquery.
  single,
};

/// Output: the left columns, then the right ones or the mark, as far as the kind has them.
struct Join {
  JoinKind kind = JoinKind::inner;
  /// Terms that must all be TRUE for a match. None for a cross join.
  std::vector<ExprPtr> conditions;
  std::optional<Column> mark;
  /// Makes a mark join an IN: the mark is TRUE if this is TRUE for some match, else NULL if it is NULL for
  /// some match, else FALSE.
  ExprPtr membership;
  /// The right side reads columns of the left, or of queries further out. The optimizer removes that.
  bool correlated = false;
  /// Which side goes into the hash table. Always the right one for `mark` and `single`.
  bool build_left = false;
};

/// UNION ALL. Each input has the types of `columns` already.
struct Union {
  std::vector<Column> columns;
  /// For each input, its id for each column.
  std::vector<std::vector<ColumnId>> sources;
};

/// ORDER BY when `total`; else DISTRIBUTE BY and SORT BY, of which either may be missing.
struct Sort {
  std::vector<SortKey> keys;
  std::vector<ExprPtr> distribute_by;
  bool total = true;
};

using LogicalOperator = std::variant<TableScan, Values, SharedRead, Filter, Select, Expand, LateralView,
                                     Window, Script, GroupBy, Join, Union, Sort, Limit, FileSink>;

struct Plan;
using PlanPtr = std::shared_ptr<const Plan>;

/// That of a node with so many columns; its size is in columns. Throws a semantic error if it is too deep or
/// too large to recurse over.
TreeExtent extent_over(std::span<const PlanPtr> inputs, size_t columns);

/// A node of the operator tree. Select, Filter and Limit keep the order of a sorted input.
struct Plan {
  LogicalOperator op;
  std::vector<PlanPtr> inputs;
  /// The output. A TableScan, a Join and a LateralView may list any subset of what they could output.
  std::vector<Column> columns;
  /// Estimated by the optimizer.
  double rows = 0;
  TreeExtent extent = extent_over(inputs, columns.size());

  template <class Operator>
  const Operator* as() const {
    return std::get_if<Operator>(&op);
  }
};

/// A node with all the columns that its operator gives.
PlanPtr make_plan(LogicalOperator op, std::vector<PlanPtr> inputs = {});

/// Visits each expression of an operator, so that the visitor may replace it.
void for_each_expr(LogicalOperator& op, const std::function<void(ExprPtr&)>& visit);

/// An `=` or `<=>` whose sides each read one input of a join.
struct JoinKey {
  ExprPtr left;
  ExprPtr right;
  bool null_safe = false;
};

std::optional<JoinKey> as_join_key(const Expr& condition, const ColumnSet& left, const ColumnSet& right);

}  // namespace hq
