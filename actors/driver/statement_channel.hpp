#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "actors/driver/statement.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// The bounded buffer between a driver actor, which must never wait, and the thread that reads a statement's
/// result. Thread-safe.
class StatementChannel {
 public:
  explicit StatementChannel(std::string text) : text_(std::move(text)) {}

  const std::string& text() const { return text_; }

  // The driver's side, in the order of use. It may skip to `end`.
  void begin(ContextPtr context);
  void open(ResultShape shape);
  void push(Batch batch);
  /// Calls `resume` once the reader has room for more or has cancelled: at once, or later on its thread.
  void when_ready(std::function<void()> resume);
  void end(std::vector<Warning> warnings, std::optional<Error> error);

  // The reader's side, as `Statement` describes it.
  bool wait(int milliseconds);
  void wait_for_end();
  ResultShape shape();
  std::optional<Batch> pop();
  void cancel();
  ProgressReport progress();
  std::vector<Warning> warnings();

 private:
  bool is_readable() const { return ended_ || !batches_.empty(); }
  void resume_driver(std::unique_lock<std::mutex>& lock);

  const std::string text_;
  std::mutex mutex_;
  std::condition_variable changed_;
  ContextPtr context_;
  std::optional<ResultShape> shape_;
  std::deque<Batch> batches_;
  std::function<void()> resume_;
  std::vector<Warning> warnings_;
  std::optional<Error> error_;
  bool cancelled_ = false;
  bool ended_ = false;
};

using StatementChannelPtr = std::shared_ptr<StatementChannel>;

}  // namespace hq
