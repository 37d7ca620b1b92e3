#pragma once

#include <span>

#include "core/memory_budget.hpp"

// How statements share the engine's memory.
namespace hq {

struct TaskDag;

/// A statement that holds rows, or wants to.
struct MemoryClaim {
  MemoryBudget* budget = nullptr;
  /// It has not fitted beside others.
  bool is_alone = false;
  /// It has worked too little to hold much.
  bool is_young = true;
};

/// False for DDL and for a plain read, which never queue.
bool holds_rows(const TaskDag& dag);

/// Whether `claim` may start beside those that run.
bool fits_beside(const MemoryClaim& claim, std::span<const MemoryClaim> running);

/// Gives each an equal share of what unread results leave of the pool. Young statements take nothing from the
/// others' shares, or a stream of small queries would make a large one spill.
void share_out(std::span<const MemoryClaim> running);

}  // namespace hq
