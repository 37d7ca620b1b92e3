#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "actors/messages/task_dag.hpp"
#include "actors/tasks/source.hpp"

namespace hq {

/// One pass of a work, from some of its nodes to its sinks, and the splits that are left for its tasks.
class Phase {
 public:
  struct Start {
    const PhysicalNode* node;
    std::unique_ptr<Source> source;
  };
  struct Assignment {
    const Start* start;
    size_t split;
  };

  /// Makes a source of each of `starts`. `work` outlives the phase.
  Phase(const Work& work, const std::vector<const PhysicalNode*>& starts, TaskEnvironment environment);

  const TaskEnvironment& environment() const { return environment_; }
  const std::vector<const PhysicalNode*>& consumers_of(const PhysicalNode& node) const {
    return consumers_.at(&node);
  }
  /// How many tasks are worth starting.
  size_t task_count() const;
  /// The next split, source by source. Thread-safe. In a total order, each task has only the split of its
  /// number, since outputs are read in the order of those numbers.
  std::optional<Assignment> take_split(size_t task_number, bool is_first);

 private:
  bool is_ordered() const { return starts_.size() == 1 && starts_.front().source->is_ordered(); }

  TaskEnvironment environment_;
  Consumers consumers_;
  std::vector<Start> starts_;
  std::vector<Assignment> splits_;
  std::atomic<size_t> taken_ = 0;
};

}  // namespace hq
