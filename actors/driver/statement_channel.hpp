#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "core/statement_context.hpp"
#include "hq/statement.hpp"

namespace hq {

/// A statement's state, and the bounded buffer between its driver actor, which must never wait, and whoever
/// reads its result. Thread-safe. It calls back only with its lock released.
class StatementChannel {
 public:
  using Clock = std::chrono::steady_clock;

  /// Of `info`, what is known at the submission.
  explicit StatementChannel(StatementInfo info);

  const std::string& text() const { return unmasked_text_ ? *unmasked_text_ : info_.text; }

  // The driver's side, in the order of use. It may skip to `settle`.
  /// Calls `interrupt` once if the statement is cancelled before it is settled: at once, or later.
  void when_cancelled(std::function<void()> interrupt);
  void begin(std::string database);
  void attach(ContextPtr context);
  void describe(ResultShape shape);
  void open();
  void push(RowBatch batch);
  /// Calls `resume` once the reader has room for more or has cancelled: at once, or later on its thread.
  void when_room(std::function<void()> resume);
  /// Makes the state final.
  void settle(std::vector<StatementWarning> warnings, std::optional<Error> error);
  /// Lets the reader see the end.
  void close();

  /// Returns when `expire` is first due.
  Clock::time_point limit_time(std::chrono::milliseconds timeout);
  /// Cancels the statement if its time is up. Otherwise tells when to ask again, if ever.
  std::optional<Clock::time_point> expire();

  // The reader's side, as `Statement` and `StatementMonitor` describe it.
  bool wait(std::chrono::milliseconds longest);
  bool wait_for_shape(std::chrono::milliseconds longest);
  void when_ready(std::function<void()> ready);
  ResultShape shape();
  std::optional<RowBatch> pop();
  void cancel();
  /// Cancels, and drops the rows that nobody will read.
  void abandon();
  StatementInfo info();
  StatementState state();
  uint64_t rows();
  /// Null until the statement begins.
  ContextPtr context();
  std::vector<StatementWarning> warnings();

 private:
  using Lock = std::unique_lock<std::mutex>;

  bool is_readable() const { return closed_ || !batches_.empty(); }
  bool is_settled() const { return info_.state >= StatementState::succeeded; }
  StatementState current_state() const;
  /// These release the lock.
  void cancel(Lock& lock);
  void wake_readers(Lock& lock);
  void resume_driver(Lock& lock);

  std::mutex mutex_;
  std::condition_variable changed_;
  StatementInfo info_;
  /// Only of a statement that sets a secret.
  std::optional<std::string> unmasked_text_;
  ContextPtr context_;
  std::optional<ResultShape> shape_;
  std::deque<RowBatch> batches_;
  std::vector<StatementWarning> warnings_;

  std::function<void()> interrupt_;
  std::function<void()> resume_;
  std::vector<std::function<void()>> ready_;

  const Clock::time_point submitted_ = Clock::now();
  std::chrono::milliseconds timeout_{};
  /// How long the driver has waited for the reader, and since when it does while `resume_` is set.
  Clock::duration stalled_{};
  Clock::time_point stalled_since_;

  bool cancelled_ = false;
  bool timed_out_ = false;
  bool abandoned_ = false;
  bool closed_ = false;
};

using StatementChannelPtr = std::shared_ptr<StatementChannel>;

}  // namespace hq
