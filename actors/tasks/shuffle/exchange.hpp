#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "actors/tasks/operators/join_table.hpp"
#include "actors/tasks/shuffle/block_writer.hpp"

namespace hq {

/// The rows that one stage leaves for another. Writers deliver, from any thread; then it is sealed; then
/// readers take its splits.
class Exchange {
 public:
  /// A task that writes fewer leaves them whole. If all do, one reducer takes them, in their order.
  static constexpr size_t small_batches = 16;

  /// Both outlive the exchange.
  Exchange(const ExchangePlan& plan, const StatementContext& context);

  const ExchangePlan& plan() const { return plan_; }

  /// Readers meet deliveries in the order of their task numbers.
  void deliver(size_t side, size_t task_number, Partitions delivery);
  /// Of all that has been delivered.
  uint64_t bytes() const { return bytes_; }

  /// Chooses a shuffle's partitions, now that its size is known, and returns the work of bringing all
  /// deliveries into them. The pieces may run side by side. `seal` does what has not been asked for.
  std::vector<std::function<void()>> partitioning_work();
  /// Cuts the rows into splits: a shuffle by partitions, and anything else by blocks. Each reader calls it.
  void seal();
  size_t split_count() const { return splits_.front().size(); }
  /// A shuffle gives each split once, and forgets it.
  std::vector<RowBlock> take(size_t side, size_t split);

  /// Whether rows are partitioned by their keys. A conditional exchange becomes a shuffle by this call,
  /// which comes after its build side is written and before its probe side is.
  bool is_shuffle() const { return shuffle_; }
  void become_shuffle() { shuffle_ = true; }

  /// Moves the build side into a table, for the caller to build.
  JoinTable& make_table();
  /// Null in a shuffle.
  const JoinTable* table() const { return table_.get(); }

 private:
  std::optional<Partitioner> choose_partitioner() const;
  Batch sample_of_keys(size_t rows) const;
  void repartition(size_t side, Partitions& delivery) const;
  /// All deliveries of a side, by partition.
  Partitions gather(size_t side);

  const ExchangePlan& plan_;
  const StatementContext& context_;
  bool shuffle_;
  std::mutex mutex_;
  /// These two are by side.
  std::vector<std::map<size_t, Partitions>> deliveries_;
  std::vector<Partitions> splits_;
  uint64_t bytes_ = 0;
  uint64_t rows_ = 0;
  bool has_partitions_ = false;
  bool partitions_chosen_ = false;
  std::optional<Partitioner> partitioner_;
  std::unique_ptr<JoinTable> table_;
};

}  // namespace hq
