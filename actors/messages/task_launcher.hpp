#pragma once

#include <functional>
#include <memory>

#include "actors/messages/actors.hpp"
#include "actors/messages/job.hpp"

namespace hq {

/// How the scheduler makes jobs and task actors without knowing what they do.
struct TaskLauncher {
  std::function<std::unique_ptr<Job>(TaskDagPtr, ContextPtr)> make_job;
  /// The caller owns the task, and so decides when it is destroyed.
  std::function<TaskActor(std::weak_ptr<Task>, bool has_own_thread)> spawn_task;
  std::function<FetchActor(std::shared_ptr<BatchStream>)> spawn_fetch;
};

}  // namespace hq
