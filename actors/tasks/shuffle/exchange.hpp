#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "actors/messages/physical_plan.hpp"
#include "actors/tasks/operators/join_table.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// Flat rows that hold on to nothing else, with their share of the memory budget.
struct Block {
  Batch rows;
  std::shared_ptr<Reservation> memory;
};

/// What one task wrote to one side of an exchange.
struct Delivery {
  std::vector<Block> unpartitioned;
  /// Empty, or the blocks of each partition.
  std::vector<std::vector<Block>> partitions;
};

/// The rows that one stage leaves for another, in memory. Writers deliver, from any thread; then it is
/// sealed; then readers take its splits.
class Exchange {
 public:
  /// Both outlive the exchange.
  Exchange(const ExchangePlan& plan, const StatementContext& context);

  const ExchangePlan& plan() const { return plan_; }

  /// Readers meet deliveries in the order of their task numbers.
  void deliver(size_t side, size_t task_number, Delivery delivery);
  /// Of all that has been delivered.
  uint64_t bytes() const { return bytes_; }

  /// Cuts the rows into splits: a shuffle by partitions, and anything else by blocks. Each reader calls it.
  void seal();
  size_t split_count() const { return splits_.front().size(); }
  /// A shuffle gives each split once, and forgets it.
  std::vector<Block> take(size_t side, size_t split);

  /// Whether rows are partitioned by their keys. A conditional exchange becomes a shuffle by this call,
  /// which comes after its build side is written and before its probe side is.
  bool is_shuffle() const { return shuffle_; }
  void become_shuffle() { shuffle_ = true; }

  /// Moves the build side into a table, for the caller to build.
  JoinTable& make_table();
  /// Null in a shuffle.
  const JoinTable* table() const { return table_.get(); }

 private:
  using Splits = std::vector<std::vector<Block>>;

  Splits partitions_of(size_t side);
  std::vector<Block> unpartitioned_blocks(size_t side);

  const ExchangePlan& plan_;
  const StatementContext& context_;
  bool shuffle_;
  std::mutex mutex_;
  /// These two are by side.
  std::vector<std::map<size_t, Delivery>> deliveries_;
  std::vector<Splits> splits_;
  uint64_t bytes_ = 0;
  std::unique_ptr<JoinTable> table_;
  std::vector<std::shared_ptr<Reservation>> table_memory_;
};

/// Moves the rows out of blocks, and leaves their reservations.
std::vector<Batch> take_rows(std::vector<Block>& blocks);

}  // namespace hq
