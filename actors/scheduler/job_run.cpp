#include "actors/scheduler/job_run.hpp"

#include <utility>

namespace hq {

JobRun::JobRun(std::unique_ptr<Job> job, const TaskDag& dag, ContextPtr context)
    : job_(std::move(job)),
      context_(std::move(context)),
      stages_(dag),
      tasks_of_stage_(stages_.stage_count()) {
  context_->progress.stages = static_cast<uint32_t>(stages_.stage_count());
  add(job_->set_up(), {});
  if (tasks_.empty()) {
    start_ready_stages();
  }
}

TaskPtr JobRun::take_runnable() {
  const Task* task = runnable_.front();
  runnable_.pop_front();
  ++running_;
  return tasks_.at(task).task;
}

void JobRun::step_done(const Task* task, bool more_left) {
  --running_;
  if (error_ && !cleaning_up_) {
    return wind_down();
  }
  if (more_left) {
    // Finishing what has begun keeps few hash tables in memory at once.
    runnable_.push_front(task);
    return;
  }
  const std::optional<size_t> stage = tasks_.extract(task).mapped().stage;
  if (stage && --tasks_of_stage_[*stage] == 0) {
    advance(*stage);
  }
  if (!error_ && (stage || tasks_.empty())) {
    start_ready_stages();
  }
}

void JobRun::step_failed(const Error& error) {
  --running_;
  if (!error_) {
    error_ = error;
  }
  wind_down();
}

void JobRun::add(const std::vector<TaskPtr>& tasks, std::optional<size_t> stage) {
  for (const TaskPtr& task : tasks) {
    tasks_.emplace(task.get(), Entry{task, stage});
    runnable_.push_back(task.get());
  }
}

void JobRun::advance(size_t stage) {
  const std::vector<TaskPtr> tasks = job_->next_tasks(stage);
  tasks_of_stage_[stage] = tasks.size();
  add(tasks, stage);
  if (tasks.empty()) {
    ++context_->progress.finished_stages;
    stages_.finish(stage);
  }
}

void JobRun::start_ready_stages() {
  for (auto ready = stages_.take_ready(); !ready.empty(); ready = stages_.take_ready()) {
    for (const size_t stage : ready) {
      advance(stage);
    }
  }
}

void JobRun::wind_down() {
  runnable_.clear();
  if (running_ > 0) {
    return;
  }
  tasks_.clear();
  if (!std::exchange(cleaning_up_, true)) {
    add(job_->clean_up(), {});
  }
}

}  // namespace hq
