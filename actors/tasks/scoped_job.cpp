#include "actors/tasks/scoped_job.hpp"

#include <utility>

#include "serde/remote/stores.hpp"

namespace hq {
namespace {

class ScopedTask : public Task {
 public:
  ScopedTask(TaskPtr task, ContextPtr context) : context_(std::move(context)), task_(std::move(task)) {}

  bool step() override {
    const StoreScope scope(context_.get());
    return task_->step();
  }
  bool may_wait() const override { return task_->may_wait(); }

 private:
  ContextPtr context_;
  TaskPtr task_;
};

class ScopedStream : public BatchStream {
 public:
  ScopedStream(std::shared_ptr<BatchStream> rows, ContextPtr context)
      : context_(std::move(context)), rows_(std::move(rows)) {}

  std::optional<Batch> next() override {
    const StoreScope scope(context_.get());
    return rows_->next();
  }

 private:
  ContextPtr context_;
  std::shared_ptr<BatchStream> rows_;
};

class ScopedJob : public Job {
 public:
  ScopedJob(std::unique_ptr<Job> job, ContextPtr context)
      : context_(std::move(context)), job_(std::move(job)) {}

  std::vector<TaskPtr> set_up() override { return scoped(job_->set_up()); }
  std::vector<TaskPtr> next_tasks(size_t stage) override { return scoped(job_->next_tasks(stage)); }
  std::vector<TaskPtr> clean_up() override { return scoped(job_->clean_up()); }
  OutcomePtr outcome() override { return job_->outcome(); }
  std::shared_ptr<BatchStream> result() override {
    std::shared_ptr<BatchStream> rows = job_->result();
    return rows ? std::make_shared<ScopedStream>(std::move(rows), context_) : nullptr;
  }

 private:
  std::vector<TaskPtr> scoped(std::vector<TaskPtr> tasks) const {
    for (TaskPtr& task : tasks) {
      task = std::make_shared<ScopedTask>(std::move(task), context_);
    }
    return tasks;
  }

  ContextPtr context_;
  std::unique_ptr<Job> job_;
};

}  // namespace

std::unique_ptr<Job> with_store_scope(std::unique_ptr<Job> job, ContextPtr context) {
  return std::make_unique<ScopedJob>(std::move(job), std::move(context));
}

}  // namespace hq
