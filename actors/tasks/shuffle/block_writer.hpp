#pragma once

#include <vector>

#include "actors/tasks/operators/operator.hpp"
#include "actors/tasks/shuffle/exchange.hpp"
#include "core/batch_builder.hpp"

namespace hq {

/// Copies rows into blocks: at first in their order, and after `start_partitioning` by the hash of their keys.
class BlockWriter {
 public:
  BlockWriter(const ExchangeSide& side, const StatementContext& context);

  void append(const Batch& batch);
  /// Also partitions the rows so far.
  void start_partitioning();
  Delivery finish();

 private:
  void append_by_partition(const Batch& batch);
  void end_block(BatchBuilder& builder, std::vector<Block>& blocks) const;

  const StatementContext& context_;
  std::vector<Type> types_;
  std::vector<size_t> key_places_;
  size_t block_rows_;
  BatchBuilder unpartitioned_;
  std::vector<BatchBuilder> partitions_;
  Delivery written_;
  std::vector<uint64_t> hashes_;
  std::vector<uint32_t> rows_;
};

/// A ReduceSink, a HashTableSink or a buffer's writer, as the exchange needs.
OperatorPtr make_exchange_sink(Exchange& exchange, size_t side, size_t task_number,
                               const StatementContext& context);

}  // namespace hq
