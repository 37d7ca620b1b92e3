#pragma once

#include <optional>
#include <vector>

#include "actors/messages/physical_plan.hpp"
#include "actors/tasks/shuffle/block.hpp"
#include "actors/tasks/shuffle/partitioner.hpp"

namespace hq {

/// The blocks of each partition. Rows that are not partitioned are all in one.
using Partitions = std::vector<std::vector<RowBlock>>;

/// Copies rows into blocks: in their order, or after `start_partitioning` by their keys.
class BlockWriter {
 public:
  BlockWriter(const ExchangeSide& side, const StatementContext& context);

  void append(const Batch& batch);
  /// Also partitions the rows so far.
  void start_partitioning(const Partitioner& partitioner);
  Partitions finish();
  const BlockMaker& blocks() const { return blocks_; }

 private:
  void append_by_partition(const Batch& batch);
  BatchBuilder& builder_with_room(size_t partition, size_t rows);

  const StatementContext& context_;
  std::vector<Type> types_;
  std::vector<size_t> key_places_;
  BlockMaker blocks_;
  size_t block_rows_;
  std::optional<Partitioner> partitioner_;
  /// These two are by partition.
  std::vector<BatchBuilder> builders_;
  Partitions written_;
};

/// How many partitions writers make before the size of a shuffle is known.
size_t usual_partition_count(const StatementContext& context);

}  // namespace hq
