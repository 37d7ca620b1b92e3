#include "actors/scheduler/stage_tracker.hpp"

#include <utility>

#include "actors/messages/task_dag.hpp"

namespace hq {

StageTracker::StageTracker(const TaskDag& dag) : dependents_(dag.stages.size()) {
  for (size_t stage = 0; stage < dag.stages.size(); ++stage) {
    const std::vector<size_t>& dependencies = dag.stages[stage].dependencies;
    waiting_for_.push_back(dependencies.size());
    for (const size_t dependency : dependencies) {
      dependents_[dependency].push_back(stage);
    }
    if (dependencies.empty()) {
      ready_.push_back(stage);
    }
  }
}

std::vector<size_t> StageTracker::take_ready() {
  return std::exchange(ready_, {});
}

void StageTracker::finish(size_t stage) {
  for (const size_t dependent : dependents_[stage]) {
    if (--waiting_for_[dependent] == 0) {
      ready_.push_back(dependent);
    }
  }
}

}  // namespace hq
