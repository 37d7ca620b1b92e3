#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "actors/messages/job.hpp"
#include "actors/scheduler/stage_tracker.hpp"
#include "core/error.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// Decides which tasks of one job run next: those of every ready stage and, after a failure, only the
/// clean-up. It owns the tasks and runs none itself.
class JobRun {
 public:
  JobRun(std::unique_ptr<Job> job, const TaskDag& dag, ContextPtr context);

  bool has_runnable() const { return !runnable_.empty(); }
  const Task& next_runnable() const { return *runnable_.front(); }
  /// The task whose step is due. Report how it went through one of the next two.
  TaskPtr take_runnable();
  void step_done(const Task* task, bool more_left);
  void step_failed(const Error& error);

  bool is_over() const { return tasks_.empty(); }
  /// The first failure.
  const std::optional<Error>& error() const { return error_; }
  Job& job() { return *job_; }

 private:
  struct Entry {
    TaskPtr task;
    /// Nothing for a task of the set-up or the clean-up.
    std::optional<size_t> stage;
  };

  void add(const std::vector<TaskPtr>& tasks, std::optional<size_t> stage);
  void advance(size_t stage);
  void start_ready_stages();
  void wind_down();

  std::unique_ptr<Job> job_;
  ContextPtr context_;
  StageTracker stages_;
  std::unordered_map<const Task*, Entry> tasks_;
  std::vector<size_t> tasks_of_stage_;
  std::deque<const Task*> runnable_;
  size_t running_ = 0;
  std::optional<Error> error_;
  bool cleaning_up_ = false;
};

}  // namespace hq
