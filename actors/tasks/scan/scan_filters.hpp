#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "actors/tasks/scan/table_reader.hpp"
#include "core/functions/evaluator.hpp"

namespace hq {

/// One test that a scan puts its rows to, with a record of how well it has paid. Its batches have the columns
/// of `TableScan::reads`.
class ScanFilter {
 public:
  ScanFilter(const ExprPtr& condition, const TableScan& scan, const StatementContext& context);
  ScanFilter(const ScanJoinFilter& join_filter, const TableScan& scan);

  /// The places of the columns that it reads, in the order of the files.
  std::span<const size_t> columns() const { return columns_; }
  /// Whether to pass over it for the next batch. A join filter that dropped few rows rests for a while.
  bool takes_rest();
  Selection select(const Batch& batch);
  /// What it costs to drop a row. The cheapest filter goes first.
  double cost_per_dropped_row() const;

 private:
  void find_columns(const ColumnSet& ids, const TableScan& scan);

  std::unique_ptr<Predicate> predicate_;
  std::shared_ptr<const JoinFilter> join_filter_;
  std::vector<size_t> columns_;
  /// For one row, where decoding a number is 1.
  double cost_ = 0;
  /// The share of the rows that passed, in recent batches.
  std::optional<double> pass_rate_;
  size_t resting_batches_ = 0;
};

/// Conditions on the same columns make one filter.
std::vector<ScanFilter> make_scan_filters(const TableScan& scan, std::span<const ScanJoinFilter> join_filters,
                                          const StatementContext& context);

/// Sorts places in `TableScan::reads` so that a reader passes over each row once.
void sort_in_file_order(std::vector<size_t>& places, const TableScan& scan);

}  // namespace hq
