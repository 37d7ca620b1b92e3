#include "actors/driver/statement_channel.hpp"

#include <chrono>
#include <utility>

namespace hq {
namespace {

// Enough for reading and printing to overlap. Each batch may pin a read buffer.
constexpr size_t batches_ahead = 8;

}  // namespace

void StatementChannel::begin(ContextPtr context) {
  const std::scoped_lock lock(mutex_);
  context->cancelled = cancelled_;
  context_ = std::move(context);
}

void StatementChannel::open(ResultShape shape) {
  const std::scoped_lock lock(mutex_);
  shape_ = std::move(shape);
  changed_.notify_all();
}

void StatementChannel::push(Batch batch) {
  const std::scoped_lock lock(mutex_);
  if (batch.rows > 0) {
    batches_.push_back(std::move(batch));
    changed_.notify_all();
  }
}

void StatementChannel::when_ready(std::function<void()> resume) {
  std::unique_lock lock(mutex_);
  resume_ = std::move(resume);
  if (cancelled_ || batches_.size() < batches_ahead) {
    resume_driver(lock);
  }
}

void StatementChannel::end(std::vector<Warning> warnings, std::optional<Error> error) {
  const std::scoped_lock lock(mutex_);
  warnings_ = std::move(warnings);
  error_ = std::move(error);
  ended_ = true;
  changed_.notify_all();
}

bool StatementChannel::wait(int milliseconds) {
  std::unique_lock lock(mutex_);
  return changed_.wait_for(lock, std::chrono::milliseconds(milliseconds), [&] { return is_readable(); });
}

void StatementChannel::wait_for_end() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return ended_; });
}

ResultShape StatementChannel::shape() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return shape_ || ended_; });
  if (!shape_ && error_) {
    throw Error(*error_);
  }
  return shape_.value_or(ResultShape());
}

std::optional<Batch> StatementChannel::pop() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return is_readable(); });
  if (batches_.empty()) {
    if (error_) {
      throw Error(*error_);
    }
    return std::nullopt;
  }
  Batch batch = std::move(batches_.front());
  batches_.pop_front();
  resume_driver(lock);
  return batch;
}

void StatementChannel::cancel() {
  std::unique_lock lock(mutex_);
  cancelled_ = true;
  if (context_) {
    context_->cancelled = true;
  }
  resume_driver(lock);
}

ProgressReport StatementChannel::progress() {
  const std::scoped_lock lock(mutex_);
  if (!context_) {
    return {};
  }
  const Progress& progress = context_->progress;
  return {progress.stages, progress.finished_stages, progress.splits, progress.finished_splits};
}

std::vector<Warning> StatementChannel::warnings() {
  const std::scoped_lock lock(mutex_);
  return warnings_;
}

void StatementChannel::resume_driver(std::unique_lock<std::mutex>& lock) {
  const std::function<void()> resume = std::exchange(resume_, nullptr);
  lock.unlock();
  if (resume) {
    resume();
  }
}

}  // namespace hq
