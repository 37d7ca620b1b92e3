#pragma once

#include <cstddef>
#include <vector>

namespace hq {

struct TaskDag;

/// Which stages of a DAG may start.
class StageTracker {
 public:
  explicit StageTracker(const TaskDag& dag);

  /// The stages that have become ready since the last call.
  std::vector<size_t> take_ready();
  void finish(size_t stage);
  size_t stage_count() const { return waiting_for_.size(); }

 private:
  std::vector<size_t> waiting_for_;
  std::vector<std::vector<size_t>> dependents_;
  std::vector<size_t> ready_;
};

}  // namespace hq
