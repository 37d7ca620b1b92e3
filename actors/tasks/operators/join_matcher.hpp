#pragma once

#include <optional>
#include <span>
#include <vector>

#include "actors/tasks/operators/join_table.hpp"
#include "core/functions/evaluator.hpp"

namespace hq {

/// Probe rows, in ascending order, each with a build row.
struct RowPairs {
  Selection probe;
  Selection build;

  size_t size() const { return probe.size(); }
};

/// Picks columns from both sides of a join.
class PairedColumns {
 public:
  PairedColumns(std::span<const ColumnId> wanted, const JoinTable& table);

  /// One row a pair, without copying values.
  Batch take(const Batch& probe, const RowPairs& pairs) const;
  /// Build rows, with NULLs for the probe side.
  Batch take_build_rows(const Selection& rows) const;

 private:
  Batch arrange(Batch probe, Batch build) const;

  const JoinTable& table_;
  std::vector<size_t> sides_;
  /// By side.
  std::vector<size_t> places_[2];
};

/// Finds the pairs that have equal keys and meet the rest of the join's condition, about a batch at a time.
class JoinMatcher {
 public:
  JoinMatcher(const JoinTable& table, const StatementContext& context);

  /// `probe` must stay until the next call.
  void start(const Batch& probe, const Batch& keys);
  bool has_more() const { return next_chain_ < chain_count_; }
  /// All matches of one probe row come before those of the next.
  RowPairs next_in_order();
  /// The first further matches of each probe row for which `settled` is still 0.
  RowPairs next_round(std::span<const uint8_t> settled);

 private:
  size_t follow(JoinTable::Chain& chain, RowPairs& pairs, size_t count, size_t end) const;
  RowPairs first_links();
  RowPairs checked(RowPairs pairs, size_t count);
  size_t keep_equal_keys(RowPairs& pairs, size_t count);

  const JoinTable& table_;
  const StatementContext& context_;
  std::optional<PairedColumns> residual_columns_;
  std::optional<Predicate> residual_;
  const Batch* probe_ = nullptr;
  Batch keys_;
  std::vector<JoinTable::Chain> chains_;
  size_t chain_count_ = 0;
  size_t next_chain_ = 0;
  std::vector<uint8_t> differs_;
};

/// The columns that an expression reads.
std::vector<ColumnId> column_list_of(const Expr& expr);

}  // namespace hq
