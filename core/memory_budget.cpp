#include "core/memory_budget.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/error.hpp"

namespace hq {

Reservation::~Reservation() {
  budget_->used_ -= bytes_;
  if (budget_->pool_) {
    budget_->pool_->used_ -= bytes_;
  }
}

void Reservation::resize(size_t bytes) {
  const bool grows = bytes > bytes_;
  // Unsigned arithmetic wraps, so this also gives memory back.
  const size_t change = bytes - std::exchange(bytes_, bytes);
  MemoryBudget* pool = budget_->pool_.get();
  const size_t used = budget_->used_ += change;
  const bool is_pool_full = pool != nullptr && (pool->used_ += change) > pool->limit();
  if (grows && used > budget_->limit()) {
    throw execution_error(
        fmt::format("The statement needs more than the {} MiB of memory that hq.memory.limit allows",
                    budget_->limit() >> 20));
  }
  if (grows && is_pool_full) {
    budget_->crowded_out_ = true;
    throw execution_error(fmt::format(
        "Other statements and their unread results hold too much of the {} MiB that hq.memory.limit allows",
        pool->limit() >> 20));
  }
}

}  // namespace hq
