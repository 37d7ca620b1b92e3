#include "actors/tasks/shuffle/exchange.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "actors/tasks/shuffle/block_writer.hpp"

namespace hq {
namespace {

void move_to_end(std::vector<Block>& from, std::vector<Block>& to) {
  std::ranges::move(from, std::back_inserter(to));
  from.clear();
}

uint64_t bytes_in(const std::vector<Block>& blocks) {
  uint64_t bytes = 0;
  for (const Block& block : blocks) {
    bytes += block.memory->bytes();
  }
  return bytes;
}

}  // namespace

Exchange::Exchange(const ExchangePlan& plan, const StatementContext& context)
    : plan_(plan),
      context_(context),
      shuffle_(plan.kind == ExchangePlan::Kind::shuffle),
      deliveries_(plan.sides.size()) {}

void Exchange::deliver(size_t side, size_t task_number, Delivery delivery) {
  const std::lock_guard lock(mutex_);
  bytes_ += bytes_in(delivery.unpartitioned);
  for (const std::vector<Block>& partition : delivery.partitions) {
    bytes_ += bytes_in(partition);
  }
  deliveries_[side].emplace(task_number, std::move(delivery));
}

void Exchange::seal() {
  const std::lock_guard lock(mutex_);
  if (!splits_.empty()) {
    return;
  }
  bool partitioned = false;
  for (const auto& side : deliveries_) {
    for (const auto& [task, delivery] : side) {
      partitioned |= !delivery.partitions.empty();
    }
  }
  // The build side of a conditional exchange is large, and was written whole.
  partitioned |= plan_.kind == ExchangePlan::Kind::conditional;
  for (size_t side = 0; side < deliveries_.size(); ++side) {
    if (partitioned) {
      splits_.push_back(partitions_of(side));
    } else if (shuffle_) {
      splits_.push_back({unpartitioned_blocks(side)});
    } else {
      Splits& splits = splits_.emplace_back();
      for (Block& block : unpartitioned_blocks(side)) {
        splits.push_back({std::move(block)});
      }
    }
  }
}

std::vector<Block> Exchange::take(size_t side, size_t split) {
  return shuffle_ ? std::move(splits_[side][split]) : splits_[side][split];
}

JoinTable& Exchange::make_table() {
  std::vector<Block> blocks = unpartitioned_blocks(build_side);
  table_ = std::make_unique<JoinTable>(plan_, take_rows(blocks), context_);
  for (Block& block : blocks) {
    table_memory_.push_back(std::move(block.memory));
  }
  return *table_;
}

Exchange::Splits Exchange::partitions_of(size_t side) {
  BlockWriter writer(plan_.sides[side], context_);
  writer.start_partitioning();
  for (Block& block : unpartitioned_blocks(side)) {
    context_.throw_if_cancelled();
    writer.append(std::exchange(block, {}).rows);
  }
  Splits splits = writer.finish().partitions;
  for (auto& [task, delivery] : deliveries_[side]) {
    for (size_t partition = 0; partition < delivery.partitions.size(); ++partition) {
      move_to_end(delivery.partitions[partition], splits[partition]);
    }
  }
  return splits;
}

std::vector<Block> Exchange::unpartitioned_blocks(size_t side) {
  std::vector<Block> blocks;
  for (auto& [task, delivery] : deliveries_[side]) {
    move_to_end(delivery.unpartitioned, blocks);
  }
  return blocks;
}

std::vector<Batch> take_rows(std::vector<Block>& blocks) {
  std::vector<Batch> rows;
  rows.reserve(blocks.size());
  for (Block& block : blocks) {
    rows.push_back(std::move(block.rows));
  }
  return rows;
}

}  // namespace hq
