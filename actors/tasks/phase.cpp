#include "actors/tasks/phase.hpp"

#include <algorithm>
#include <utility>

#include "actors/tasks/measurements.hpp"

namespace hq {
namespace {

/// A task is worth starting for about a batch of text. Small inputs then also keep their order.
constexpr uint64_t typical_row_bytes = 128;

}  // namespace

Phase::Phase(const Work& work, const std::vector<const PhysicalNode*>& starts, TaskEnvironment environment)
    : environment_(std::move(environment)), consumers_(consumers_in(work)) {
  for (const PhysicalNode* node : starts) {
    starts_.push_back({node, make_source(*node, environment_)});
  }
  for (const Start& start : starts_) {
    for (size_t split = 0; split < start.source->split_count(); ++split) {
      splits_.push_back({&start, split});
    }
    if (environment_.measurements) {
      environment_.measurements->of(*start.node).splits += start.source->split_count();
    }
  }
  environment_.context->progress.splits += splits_.size();
}

size_t Phase::task_count() const {
  if (is_ordered()) {
    return splits_.size();
  }
  const StatementContext& context = *environment_.context;
  uint64_t bytes = 0;
  for (const Start& start : starts_) {
    bytes += start.source->bytes();
  }
  return std::min({context.slots, splits_.size(), 1 + bytes / (typical_row_bytes * context.batch_rows)});
}

std::optional<Phase::Assignment> Phase::take_split(size_t task_number, bool is_first) {
  const size_t next = !is_ordered() ? taken_++ : is_first ? task_number : splits_.size();
  return next < splits_.size() ? std::optional(splits_[next]) : std::nullopt;
}

}  // namespace hq
