#pragma once

#include <algorithm>
#include <cstdint>

#include "core/statement_context.hpp"

// How a statement's share of `hq.memory.limit` is divided. Waiting rows get a third; the rest is for the few
// hash tables of a pipeline, and for what its tasks make of their partitions, which is some times the
// partitions' size.
namespace hq {

/// With more than this in use, rows that wait for a later stage go to disk.
inline uint64_t spill_threshold(const StatementContext& context) {
  const auto chosen = static_cast<uint64_t>(context.settings.integer("hq.spill.above"));
  return chosen > 0 ? chosen : context.memory->share() / 3;
}

/// Whether other statements have filled the pool so far that waiting rows go to disk in any case.
inline bool is_crowded(const MemoryBudget& budget) {
  const MemoryBudget* pool = budget.pool();
  return pool != nullptr && pool->used() > std::max(pool->limit() / 2, budget.used() + pool->limit() / 16);
}

inline uint64_t most_map_join_bytes(const StatementContext& context) {
  return std::min<uint64_t>(context.settings.integer("hq.mapjoin.max.bytes"), context.memory->share() / 12);
}

/// The rows that one task should hold: a partition, or a table of partial aggregates.
inline uint64_t most_task_bytes(const StatementContext& context) {
  return std::max<uint64_t>(1, context.memory->share() / 12 / context.slots);
}

}  // namespace hq
