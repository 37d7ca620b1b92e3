#include "actors/tasks/shuffle/block_writer.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "actors/tasks/operators/column_places.hpp"
#include "core/hashing.hpp"

namespace hq {
namespace {

constexpr size_t batches_per_block = 8;
/// A task with fewer rows leaves them whole. If all do, one reducer takes them, in their order.
constexpr size_t most_unpartitioned_batches = 16;
/// With this many, a partition's hash table mostly fits the cache.
constexpr size_t fewest_partitions = 32;
constexpr size_t partitions_per_slot = 4;

class ExchangeSinkOperator : public Operator {
 public:
  ExchangeSinkOperator(Exchange& exchange, size_t side, size_t task_number, const StatementContext& context)
      : exchange_(exchange),
        side_(side),
        task_number_(task_number),
        writer_(exchange.plan().sides[side], context),
        partitioning_from_(exchange.is_shuffle() && !exchange.plan().sides[side].keys.empty()
                               ? most_unpartitioned_batches * context.batch_rows
                               : SIZE_MAX) {}

  void push(const Batch& batch) override {
    rows_ += batch.rows;
    if (rows_ > partitioning_from_) {
      writer_.start_partitioning();
      partitioning_from_ = SIZE_MAX;
    }
    writer_.append(batch);
  }

  void finish() override { exchange_.deliver(side_, task_number_, writer_.finish()); }

 private:
  Exchange& exchange_;
  size_t side_;
  size_t task_number_;
  BlockWriter writer_;
  size_t partitioning_from_;
  size_t rows_ = 0;
};

}  // namespace

BlockWriter::BlockWriter(const ExchangeSide& side, const StatementContext& context)
    : context_(context),
      types_(types_of(side.columns)),
      key_places_(places_of(ids_of(side.keys), ids_of(side.columns))),
      block_rows_(batches_per_block * context.batch_rows),
      unpartitioned_(types_) {}

void BlockWriter::append(const Batch& batch) {
  if (!partitions_.empty()) {
    return append_by_partition(batch);
  }
  // Ending a block early saves growing it for a few rows.
  if (unpartitioned_.rows() + batch.rows > block_rows_) {
    end_block(unpartitioned_, written_.unpartitioned);
    unpartitioned_ = BatchBuilder(types_, block_rows_);
  }
  unpartitioned_.append(batch);
}

void BlockWriter::start_partitioning() {
  const size_t count = std::bit_ceil(std::max(fewest_partitions, partitions_per_slot * context_.slots));
  for (size_t partition = 0; partition < count; ++partition) {
    partitions_.emplace_back(types_);
  }
  written_.partitions.resize(count);
  end_block(unpartitioned_, written_.unpartitioned);
  for (const Block& block : std::exchange(written_.unpartitioned, {})) {
    append_by_partition(block.rows);
  }
}

Delivery BlockWriter::finish() {
  end_block(unpartitioned_, written_.unpartitioned);
  for (size_t partition = 0; partition < partitions_.size(); ++partition) {
    end_block(partitions_[partition], written_.partitions[partition]);
  }
  return std::move(written_);
}

void BlockWriter::append_by_partition(const Batch& batch) {
  Batch flat = batch;
  for (Vector& column : flat.columns) {
    column = column.flatten();
  }
  hashes_.resize(batch.rows);
  hash_rows(pick_columns(flat, key_places_).columns, hashes_);
  // The top bits, since hash tables use the low ones.
  const int shift = 64 - std::countr_zero(partitions_.size());
  std::vector<uint32_t> ends(partitions_.size());
  for (const uint64_t hash : hashes_) {
    ++ends[hash >> shift];
  }
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
  rows_.resize(batch.rows);
  for (uint32_t row = 0; row < batch.rows; ++row) {
    rows_[ends[hashes_[row] >> shift]++] = row;
  }
  for (size_t partition = 0, begin = 0; partition < partitions_.size(); begin = ends[partition++]) {
    const auto rows = std::span(rows_).subspan(begin, ends[partition] - begin);
    BatchBuilder& builder = partitions_[partition];
    if (builder.rows() + rows.size() > context_.batch_rows) {
      end_block(builder, written_.partitions[partition]);
      builder = BatchBuilder(types_, context_.batch_rows);
    }
    if (!rows.empty()) {
      builder.append(flat, rows);
    }
  }
}

void BlockWriter::end_block(BatchBuilder& builder, std::vector<Block>& blocks) const {
  if (builder.rows() > 0) {
    auto memory = std::make_shared<Reservation>(context_.memory);
    memory->resize(builder.bytes());
    blocks.push_back({builder.finish(), std::move(memory)});
  }
}

OperatorPtr make_exchange_sink(Exchange& exchange, size_t side, size_t task_number,
                               const StatementContext& context) {
  return std::make_unique<ExchangeSinkOperator>(exchange, side, task_number, context);
}

}  // namespace hq
