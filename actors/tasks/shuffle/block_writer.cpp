#include "actors/tasks/shuffle/block_writer.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "actors/tasks/operators/column_places.hpp"

namespace hq {
namespace {

constexpr size_t batches_per_block = 8;
/// All unfinished blocks of a partitioning writer together hold this many batches.
constexpr size_t open_batches = 32;

}  // namespace

BlockWriter::BlockWriter(const ExchangeSide& side, const StatementContext& context)
    : context_(context),
      types_(types_of(side.columns)),
      key_places_(places_of(ids_of(side.keys), ids_of(side.columns))),
      blocks_(types_, context),
      block_rows_(batches_per_block * context.batch_rows),
      written_(1) {
  builders_.emplace_back(types_);
}

void BlockWriter::append(const Batch& batch) {
  if (partitioner_) {
    append_by_partition(batch);
  } else {
    builder_with_room(0, batch.rows).append(batch);
  }
}

void BlockWriter::start_partitioning(const Partitioner& partitioner) {
  std::vector<RowBlock> earlier = std::move(finish().front());
  partitioner_ = partitioner;
  block_rows_ = std::min(block_rows_, open_batches * context_.batch_rows / partitioner.count());
  written_.assign(partitioner.count(), {});
  while (builders_.size() < partitioner.count()) {
    builders_.emplace_back(types_);
  }
  for (RowBlock& block : earlier) {
    append_by_partition(std::exchange(block, {}).load());
  }
}

Partitions BlockWriter::finish() {
  for (size_t partition = 0; partition < builders_.size(); ++partition) {
    if (builders_[partition].rows() > 0) {
      written_[partition].push_back(blocks_.make(builders_[partition]));
    }
  }
  return std::move(written_);
}

void BlockWriter::append_by_partition(const Batch& batch) {
  Batch flat = batch;
  for (Vector& column : flat.columns) {
    column = column.flatten();
  }
  const std::vector<uint32_t> partitions = partitioner_->partitions_of(pick_columns(flat, key_places_));
  std::vector<uint32_t> ends(builders_.size());
  for (const uint32_t partition : partitions) {
    ++ends[partition];
  }
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
  std::vector<uint32_t> sorted(batch.rows);
  for (uint32_t row = 0; row < batch.rows; ++row) {
    sorted[ends[partitions[row]]++] = row;
  }
  for (size_t partition = 0, begin = 0; partition < ends.size(); begin = ends[partition++]) {
    if (const auto rows = std::span(sorted).subspan(begin, ends[partition] - begin); !rows.empty()) {
      builder_with_room(partition, rows.size()).append(flat, rows);
    }
  }
}

/// Ending a block early saves growing it for a few rows. Where one has filled, the next is likely to.
BatchBuilder& BlockWriter::builder_with_room(size_t partition, size_t rows) {
  BatchBuilder& builder = builders_[partition];
  if (builder.rows() > 0 && builder.rows() + rows > block_rows_) {
    written_[partition].push_back(blocks_.make(builder));
    builder = BatchBuilder(types_, block_rows_);
  }
  return builder;
}

size_t usual_partition_count(const StatementContext& context) {
  // With this many, a partition's hash table mostly fits the cache.
  constexpr size_t fewest = 32;
  constexpr size_t per_slot = 4;
  return std::bit_ceil(std::max(fewest, per_slot * context.slots));
}

}  // namespace hq
