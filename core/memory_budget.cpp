#include "core/memory_budget.hpp"

#include <fmt/core.h>

#include "core/error.hpp"

namespace hq {

void Reservation::resize(size_t bytes) {
  // Unsigned arithmetic wraps, so this also gives memory back.
  const size_t used = budget_->used_ += bytes - bytes_;
  const bool grew = bytes > bytes_;
  bytes_ = bytes;
  if (grew && used > budget_->limit()) {
    throw execution_error(
        fmt::format("The statement needs more than the {} MiB of memory that hq.memory.limit allows",
                    budget_->limit() >> 20));
  }
}

}  // namespace hq
