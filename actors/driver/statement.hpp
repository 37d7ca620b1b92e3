#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/batch.hpp"
#include "core/error.hpp"
#include "core/type.hpp"
#include "core/warnings.hpp"

namespace hq {

class SessionLink;
class StatementChannel;

/// Totals grow as stages start.
struct ProgressReport {
  uint32_t stages = 0;
  uint32_t finished_stages = 0;
  uint64_t splits = 0;
  uint64_t finished_splits = 0;
};

/// What kind of rows a statement gives.
struct ResultShape {
  /// None when it gives no rows.
  std::vector<Field> fields;
  /// True for `set`, `dfs` and the like, whose rows are lines of text to be shown as they are.
  bool is_command = false;
};

/// A statement that was submitted. It works ahead of its reader by a few batches only. Positions in its
/// errors and warnings refer to the text as it was submitted. Thread-safe.
class Statement {
 public:
  Statement(const Statement&) = delete;
  Statement& operator=(const Statement&) = delete;
  /// Cancels the statement unless it has ended, and waits for its tasks to stop.
  ~Statement();

  /// Whether `shape` and `next` can answer without waiting, after at most this long.
  bool wait(int milliseconds) const;
  /// Waits until rows can come. Throws if the statement fails before that.
  ResultShape shape() const;
  /// Waits for the next rows, and gives nothing once the statement has succeeded. Throws if it has failed.
  std::optional<Batch> next();

  /// Makes the statement fail soon, unless its changes are published already.
  void cancel();
  ProgressReport progress() const;
  /// Complete once `next` has given nothing or thrown.
  std::vector<Warning> warnings() const;

 private:
  friend class Session;
  Statement(std::shared_ptr<SessionLink> session, std::shared_ptr<StatementChannel> channel)
      : session_(std::move(session)), channel_(std::move(channel)) {}

  std::shared_ptr<SessionLink> session_;
  std::shared_ptr<StatementChannel> channel_;
};

}  // namespace hq
