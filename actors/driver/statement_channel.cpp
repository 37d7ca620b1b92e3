#include "actors/driver/statement_channel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/secrets.hpp"

namespace hq {
namespace {

// Enough for reading and printing to overlap. Each batch may pin a read buffer.
constexpr size_t batches_ahead = 8;
// Keeps sums of times from overflowing.
constexpr std::chrono::milliseconds longest_time = std::chrono::years(100);
// How often the time of a statement that waits for its reader is looked at, at most.
constexpr std::chrono::milliseconds stalled_check{50};

void call_reader(const std::function<void()>& ready) {
  try {
    ready();
  } catch (...) {
    // The contract forbids it, but it must not take the session's actor down.
  }
}

}  // namespace

StatementChannel::StatementChannel(StatementInfo info) : info_(std::move(info)) {
  info_.submitted = std::chrono::system_clock::now();
  if (std::string masked = with_secrets_masked(info_.text); masked != info_.text) {
    unmasked_text_ = std::exchange(info_.text, std::move(masked));
  }
}

void StatementChannel::when_cancelled(std::function<void()> interrupt) {
  Lock lock(mutex_);
  interrupt_ = std::move(interrupt);
  if (cancelled_) {
    cancel(lock);
  }
}

void StatementChannel::begin(std::string database) {
  const Lock lock(mutex_);
  if (cancelled_) {
    throw cancelled_error();
  }
  info_.database = std::move(database);
  info_.state = StatementState::running;
}

void StatementChannel::attach(ContextPtr context) {
  const Lock lock(mutex_);
  context->cancelled = cancelled_;
  context_ = std::move(context);
}

void StatementChannel::describe(ResultShape shape) {
  const Lock lock(mutex_);
  shape_ = std::move(shape);
  changed_.notify_all();
}

void StatementChannel::open() {
  const Lock lock(mutex_);
  if (shape_ && !shape_->fields.empty()) {
    info_.state = StatementState::fetching;
  }
}

void StatementChannel::push(RowBatch batch) {
  Lock lock(mutex_);
  if (batch.rows() > 0 && !abandoned_) {
    info_.rows += batch.rows();
    batches_.push_back(std::move(batch));
    wake_readers(lock);
  }
}

void StatementChannel::when_room(std::function<void()> resume) {
  Lock lock(mutex_);
  resume_ = std::move(resume);
  stalled_since_ = Clock::now();
  if (cancelled_ || batches_.size() < batches_ahead) {
    resume_driver(lock);
  }
}

void StatementChannel::settle(std::vector<StatementWarning> warnings, std::optional<Error> error) {
  std::function<void()> interrupt;
  const Lock lock(mutex_);
  interrupt.swap(interrupt_);
  if (error && error->kind() == ErrorKind::cancelled && timed_out_) {
    error = Error(ErrorKind::timed_out, fmt::format("Query timed out after {} seconds",
                                                    std::chrono::duration<double>(timeout_).count()));
  }
  info_.state = StatementState::succeeded;
  if (error) {
    info_.state = error->kind() == ErrorKind::cancelled ? StatementState::cancelled : StatementState::failed;
  }
  info_.elapsed = Clock::now() - submitted_;
  info_.error = std::move(error);
  warnings_ = std::move(warnings);
}

void StatementChannel::close() {
  Lock lock(mutex_);
  closed_ = true;
  wake_readers(lock);
}

StatementChannel::Clock::time_point StatementChannel::limit_time(std::chrono::milliseconds timeout) {
  const Lock lock(mutex_);
  timeout_ = std::min(timeout, longest_time);
  return submitted_ + timeout_;
}

std::optional<StatementChannel::Clock::time_point> StatementChannel::expire() {
  Lock lock(mutex_);
  if (timeout_.count() == 0 || cancelled_ || is_settled()) {
    return std::nullopt;
  }
  const Clock::time_point now = Clock::now();
  const Clock::time_point due = submitted_ + timeout_ + stalled_;
  if (resume_) {
    return now + std::max<Clock::duration>(due - stalled_since_, stalled_check);
  }
  if (now < due) {
    return due;
  }
  timed_out_ = true;
  cancel(lock);
  return std::nullopt;
}

bool StatementChannel::wait(std::chrono::milliseconds longest) {
  Lock lock(mutex_);
  return changed_.wait_for(lock, std::min(longest, longest_time), [&] { return is_readable(); });
}

bool StatementChannel::wait_for_shape(std::chrono::milliseconds longest) {
  Lock lock(mutex_);
  return changed_.wait_for(lock, std::min(longest, longest_time), [&] { return shape_ || closed_; });
}

void StatementChannel::when_ready(std::function<void()> ready) {
  Lock lock(mutex_);
  ready_.push_back(std::move(ready));
  if (is_readable()) {
    wake_readers(lock);
  }
}

ResultShape StatementChannel::shape() {
  Lock lock(mutex_);
  changed_.wait(lock, [&] { return shape_ || closed_; });
  if (!shape_ && info_.error) {
    throw Error(*info_.error);
  }
  return shape_.value_or(ResultShape());
}

std::optional<RowBatch> StatementChannel::pop() {
  Lock lock(mutex_);
  changed_.wait(lock, [&] { return is_readable(); });
  if (batches_.empty()) {
    if (info_.error) {
      throw Error(*info_.error);
    }
    return std::nullopt;
  }
  RowBatch batch = std::move(batches_.front());
  batches_.pop_front();
  resume_driver(lock);
  return batch;
}

void StatementChannel::cancel() {
  Lock lock(mutex_);
  cancel(lock);
}

void StatementChannel::abandon() {
  std::deque<RowBatch> unread;
  Lock lock(mutex_);
  abandoned_ = true;
  unread.swap(batches_);
  cancel(lock);
}

StatementInfo StatementChannel::info() {
  const Lock lock(mutex_);
  StatementInfo info = info_;
  info.state = current_state();
  if (!is_settled()) {
    info.elapsed = Clock::now() - submitted_;
  }
  return info;
}

StatementState StatementChannel::state() {
  const Lock lock(mutex_);
  return current_state();
}

uint64_t StatementChannel::rows() {
  const Lock lock(mutex_);
  return info_.rows;
}

ContextPtr StatementChannel::context() {
  const Lock lock(mutex_);
  return context_;
}

std::vector<StatementWarning> StatementChannel::warnings() {
  const Lock lock(mutex_);
  return warnings_;
}

StatementState StatementChannel::current_state() const {
  const bool is_queued = info_.state == StatementState::running && context_ && context_->progress.queued;
  return is_queued ? StatementState::queued : info_.state;
}

void StatementChannel::cancel(Lock& lock) {
  cancelled_ = true;
  if (context_) {
    context_->cancelled = true;
  }
  const std::function<void()> interrupt = std::exchange(interrupt_, nullptr);
  resume_driver(lock);
  if (interrupt) {
    interrupt();
  }
}

void StatementChannel::wake_readers(Lock& lock) {
  const std::vector<std::function<void()>> waiting = std::exchange(ready_, {});
  lock.unlock();
  changed_.notify_all();
  std::ranges::for_each(waiting, call_reader);
}

void StatementChannel::resume_driver(Lock& lock) {
  const std::function<void()> resume = std::exchange(resume_, nullptr);
  if (resume) {
    stalled_ += Clock::now() - stalled_since_;
  }
  lock.unlock();
  if (resume) {
    resume();
  }
}

}  // namespace hq
