#pragma once

#include <memory>
#include <vector>

#include "actors/messages/outcome.hpp"
#include "core/batch.hpp"

namespace hq {

/// The work of one map, reduce, move or DDL task actor.
class Task {
 public:
  virtual ~Task() = default;
  /// Works for some milliseconds, as far as the work can be sliced, and tells whether more is left.
  virtual bool step() = 0;
  /// Whether a step may wait for other statements. It then runs on a thread of its own, and takes no slot.
  virtual bool may_wait() const { return false; }
};

using TaskPtr = std::shared_ptr<Task>;

/// One run of a task DAG, as the scheduler sees it. The calls are quick: all work is in the tasks.
class Job {
 public:
  virtual ~Job() = default;

  /// The tasks to run before any stage.
  virtual std::vector<TaskPtr> set_up() = 0;
  /// A stage's next tasks, once its earlier ones have ended; none when the stage is done.
  virtual std::vector<TaskPtr> next_tasks(size_t stage) = 0;
  /// The tasks to run after a failure, once all others have been destroyed.
  virtual std::vector<TaskPtr> clean_up() = 0;

  /// These two are for when every stage is done. The stream is null if the statement returns no rows.
  virtual OutcomePtr outcome() = 0;
  virtual std::shared_ptr<BatchStream> result() = 0;
};

}  // namespace hq
