#include "actors/scheduler/admission.hpp"

#include <algorithm>

#include "actors/messages/task_dag.hpp"

namespace hq {
namespace {

// With less, a statement cuts its shuffles so fine that waiting for its turn is faster.
constexpr size_t least_share = size_t{32} << 20;

const MemoryBudget& pool_of(const MemoryClaim& claim) {
  return claim.budget->pool() != nullptr ? *claim.budget->pool() : *claim.budget;
}

}  // namespace

bool holds_rows(const TaskDag& dag) {
  return !dag.exchanges.empty() || !dag.destinations.empty();
}

bool fits_beside(const MemoryClaim& claim, std::span<const MemoryClaim> running) {
  if (running.empty()) {
    return true;
  }
  const MemoryBudget& pool = pool_of(claim);
  return !claim.is_alone && std::ranges::none_of(running, &MemoryClaim::is_alone) &&
         running.size() < pool.limit() / least_share && pool.used() < pool.limit() / 4 * 3;
}

void share_out(std::span<const MemoryClaim> running) {
  if (running.empty()) {
    return;
  }
  const MemoryBudget& pool = pool_of(running.front());
  size_t held_elsewhere = std::min(pool.used(), pool.limit());
  size_t grown = 0;
  for (const MemoryClaim& claim : running) {
    held_elsewhere -= std::min(held_elsewhere, claim.budget->used());
    grown += claim.is_young ? 0 : 1;
  }
  const size_t available = std::max(pool.limit() - held_elsewhere, std::min(pool.limit(), least_share));
  for (const MemoryClaim& claim : running) {
    claim.budget->set_share(available / (claim.is_young ? grown + 1 : grown));
  }
}

}  // namespace hq
