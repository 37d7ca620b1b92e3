#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "hq/error.hpp"
#include "hq/progress.hpp"
#include "hq/rows.hpp"
#include "hq/type.hpp"

namespace hq {

class StatementChannel;

/// A statement may skip states, and go back from `running` to `queued`. The last three are final.
enum class StatementState : uint8_t {
  /// For the earlier statements of its session, or for memory.
  queued,
  running,
  /// The stages are done. Rows are made as fast as they are read.
  fetching,
  succeeded,
  /// A time-out too.
  failed,
  cancelled,
};

/// What a statement is, and how it stands at one moment.
struct StatementInfo {
  /// Unique among the statements of all processes that share a warehouse.
  std::string id;
  std::string session_id;
  std::string user;
  /// As in the session's options.
  std::string origin;
  /// The session's, when the statement's turn came.
  std::string database;
  /// As submitted.
  std::string text;
  StatementState state = StatementState::queued;
  std::chrono::system_clock::time_point submitted;
  /// From then to now, or to the end.
  std::chrono::nanoseconds elapsed{};
  /// Of the result so far, read or not.
  uint64_t rows = 0;
  /// Once failed or cancelled.
  std::optional<Error> error;
};

struct StatementWarning {
  std::string text;
  Position position;
};

/// What kind of rows a statement gives.
struct ResultShape {
  /// None when it gives no rows.
  std::vector<Field> fields;
  /// True for `set`, `dfs` and the like, whose rows are lines of text to be shown as they are.
  bool is_command = false;
};

/// Looks at a statement without reading it. Cheap to copy and thread-safe, and no member waits. It keeps
/// neither rows nor session nor engine alive, and still answers when they are gone.
///
/// Positions in errors and warnings refer to the text as it was submitted.
class StatementMonitor {
 public:
  StatementInfo info() const;
  StatementState state() const;
  ProgressReport progress() const;
  /// The stage DAG with its figures so far. Empty until the first stage starts, and for a command.
  std::vector<StageProfile> profile() const;
  /// Complete once the state is final.
  std::vector<StatementWarning> warnings() const;
  /// Makes the statement fail soon, unless its changes are published already.
  void cancel() const;

 private:
  friend class Statement;
  friend struct Internals;
  explicit StatementMonitor(std::shared_ptr<StatementChannel> channel) : channel_(std::move(channel)) {}

  std::shared_ptr<StatementChannel> channel_;
};

/// A submitted statement and its result, which is made only a few batches ahead of the reader. Thread-safe.
/// Copies are the same statement; when the last goes, it is cancelled unless it has ended.
///
/// `shape`, `next`, `finish` and `wait` may wait. An actor or a hook calls them only after `when_ready`.
class Statement : public StatementMonitor {
 public:
  /// Waits until the statement is compiled, and throws if it fails before that. It may still fail later.
  ResultShape shape() const;
  /// Waits for the next rows, at least one. Gives nothing once the statement has succeeded and all its rows
  /// are read. Throws if it has failed, after the rows that came before the failure.
  std::optional<RowBatch> next() const;
  /// Waits for the end and drops the unread rows. Throws if the statement fails.
  void finish() const;

  /// Whether `shape` answers at once, after waiting at most this long.
  bool wait_for_shape(std::chrono::milliseconds longest) const;
  /// Whether `shape` and the next call of `next` answer at once, after waiting at most this long.
  bool wait(std::chrono::milliseconds longest) const;
  /// Calls `ready` once, as soon as they do: in this call, or later on a thread of the engine. It must not
  /// block or throw. If it holds a copy of the statement, that lives until then.
  void when_ready(std::function<void()> ready) const;

 private:
  friend struct Internals;
  Statement(const StatementMonitor& monitor, std::shared_ptr<void> owner)
      : StatementMonitor(monitor), owner_(std::move(owner)) {}

  std::shared_ptr<void> owner_;
};

}  // namespace hq
