#pragma once

#include <span>
#include <vector>

#include "actors/compiler/physical/physical_planner.hpp"

namespace hq {

/// A pipeline so far, and what is known of how its rows are spread over splits. That knowledge is what
/// spares needless ReduceSinks.
struct Stream {
  PhysicalPtr node;
  /// There is exactly one split.
  bool single = false;
  /// If not empty: rows that agree in these columns are in one split.
  std::vector<ColumnId> partitioned_by;

  const std::vector<Column>& columns() const { return node->columns; }
  /// Whether rows that agree in `keys` are in one split.
  bool keeps_together(std::span<const ExprPtr> keys) const;
};

/// The steps that physical plans are made of.
class PipelineBuilder {
 public:
  explicit PipelineBuilder(ColumnId next_column_id) : next_column_id_(next_column_id) {}

  static Stream source(PhysicalOperator op, std::vector<Column> columns, double rows);
  /// Adds an operator that leaves rows in their splits.
  static Stream then(Stream input, PhysicalOperator op, std::vector<Column> columns, double rows);
  /// The same for one that passes its input's columns on.
  static Stream then(Stream input, PhysicalOperator op, double rows);
  static Stream select(Stream input, std::vector<Projection> projections);
  /// Gives the stream exactly `columns`, taken from `sources`.
  static Stream relabel(Stream input, const std::vector<Column>& columns, std::span<const ColumnId> sources);

  /// A column for each expression. Those that are not bare columns are added to the stream, so that they are
  /// computed once: a key such as `rand()` must be the same on both sides of a shuffle.
  std::vector<Column> key_columns(Stream& stream, std::span<const ExprPtr> keys);

  ExchangeId add_exchange(ExchangePlan exchange);
  ExchangePlan& exchange(ExchangeId id) { return plan_.exchanges[id]; }
  /// Ends a pipeline.
  void sink(const Stream& input, PhysicalOperator op);
  /// Ends a pipeline in a ReduceSink, and starts one that reads it. Without keys, all rows meet in one split.
  Stream shuffle(const Stream& input, std::vector<Column> keys);
  /// Ends a pipeline in a buffer, and starts one that reads it.
  Stream buffer(const Stream& input);

  PhysicalPlan finish() { return std::move(plan_); }

 private:
  Stream through_exchange(const Stream& input, ExchangePlan::Kind kind, std::vector<Column> keys);

  PhysicalPlan plan_;
  ColumnId next_column_id_;
};

}  // namespace hq
