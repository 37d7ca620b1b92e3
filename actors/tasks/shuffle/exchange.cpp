#include "actors/tasks/shuffle/exchange.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

#include "actors/messages/memory_shares.hpp"
#include "actors/tasks/operators/column_places.hpp"

namespace hq {
namespace {

/// Beyond this, a writer's blocks get too small to be worth a write.
constexpr size_t most_partitions = 1024;
/// A range becomes a file, which should be large; but a sort is faster, the smaller it is.
constexpr uint64_t range_bytes = uint64_t{96} << 20;
constexpr size_t ranges_per_slot = 2;
constexpr size_t sampled_keys_per_range = 128;
constexpr size_t most_sampled_blocks = 128;

}  // namespace

Exchange::Exchange(const ExchangePlan& plan, const StatementContext& context)
    : plan_(plan),
      context_(context),
      shuffle_(plan.kind == ExchangePlan::Kind::shuffle),
      deliveries_(plan.sides.size()) {}

void Exchange::deliver(size_t side, size_t task_number, Partitions delivery) {
  const std::lock_guard lock(mutex_);
  for (const std::vector<RowBlock>& partition : delivery) {
    for (const RowBlock& block : partition) {
      bytes_ += block.bytes();
      rows_ += block.rows();
    }
  }
  has_partitions_ |= delivery.size() > 1;
  deliveries_[side].emplace(task_number, std::move(delivery));
}

std::vector<std::function<void()>> Exchange::partitioning_work() {
  std::vector<std::function<void()>> work;
  if (std::exchange(partitions_chosen_, true) || !(partitioner_ = choose_partitioner())) {
    return work;
  }
  for (size_t side = 0; side < deliveries_.size(); ++side) {
    for (auto& [task, delivery] : deliveries_[side]) {
      if (delivery.size() != partitioner_->count()) {
        work.emplace_back([this, side, &blocks = delivery] { repartition(side, blocks); });
      }
    }
  }
  return work;
}

void Exchange::seal() {
  const std::lock_guard lock(mutex_);
  if (!splits_.empty()) {
    return;
  }
  for (const auto& piece : partitioning_work()) {
    piece();
  }
  for (size_t side = 0; side < deliveries_.size(); ++side) {
    splits_.push_back(gather(side));
  }
  if (!shuffle_) {
    Partitions all = std::exchange(splits_.front(), {});
    for (RowBlock& block : all.front()) {
      splits_.front().push_back({std::move(block)});
    }
  }
}

std::vector<RowBlock> Exchange::take(size_t side, size_t split) {
  return shuffle_ ? std::move(splits_[side][split]) : splits_[side][split];
}

JoinTable& Exchange::make_table() {
  table_ =
      std::make_unique<JoinTable>(plan_, take_rows(std::move(gather(build_side).front())), bytes_, context_);
  return *table_;
}

std::optional<Partitioner> Exchange::choose_partitioner() const {
  const bool is_small = !has_partitions_ && rows_ <= 2 * small_batches * context_.batch_rows;
  if (!shuffle_ || plan_.sides.front().keys.empty() || (is_small && bytes_ <= most_task_bytes(context_))) {
    return {};
  }
  if (plan_.range_order.empty()) {
    const size_t needed = std::min(most_partitions, std::bit_ceil(bytes_ / most_task_bytes(context_) + 1));
    return Partitioner(std::max(usual_partition_count(context_), needed));
  }
  const size_t needed =
      std::min(most_partitions, bytes_ / std::min(range_bytes, most_task_bytes(context_)) + 1);
  const size_t count = std::max(ranges_per_slot * context_.slots, needed);
  return Partitioner(count, sample_of_keys(count * sampled_keys_per_range), plan_.range_order);
}

Batch Exchange::sample_of_keys(size_t rows) const {
  std::vector<const RowBlock*> blocks;
  for (const auto& [task, delivery] : deliveries_.front()) {
    for (const RowBlock& block : delivery.front()) {
      blocks.push_back(&block);
    }
  }
  const ExchangeSide& side = plan_.sides.front();
  const std::vector<size_t> places = places_of(ids_of(side.keys), ids_of(side.columns));
  const size_t block_step = blocks.size() / most_sampled_blocks + 1;
  const size_t row_step = std::max<size_t>(1, rows_ / block_step / rows);
  BatchBuilder sample(types_of(side.keys));
  for (size_t block = 0; block < blocks.size(); block += block_step) {
    std::vector<uint32_t> chosen;
    for (size_t row = block % std::min(row_step, blocks[block]->rows()); row < blocks[block]->rows();
         row += row_step) {
      chosen.push_back(static_cast<uint32_t>(row));
    }
    sample.append(pick_columns(blocks[block]->load(), places), chosen);
  }
  return sample.finish();
}

void Exchange::repartition(size_t side, Partitions& delivery) const {
  BlockWriter writer(plan_.sides[side], context_);
  writer.start_partitioning(*partitioner_);
  for (std::vector<RowBlock>& partition : delivery) {
    for (RowBlock& block : partition) {
      context_.throw_if_cancelled();
      writer.append(std::exchange(block, {}).load());
    }
  }
  delivery = writer.finish();
}

Partitions Exchange::gather(size_t side) {
  Partitions all(partitioner_ ? partitioner_->count() : 1);
  for (auto& [task, delivery] : std::exchange(deliveries_[side], {})) {
    for (size_t partition = 0; partition < delivery.size(); ++partition) {
      std::ranges::move(delivery[partition], std::back_inserter(all[partition]));
    }
  }
  return all;
}

}  // namespace hq
