#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "hq/script.hpp"
#include "hq/session.hpp"
#include "tools/hqd/web/result_file.hpp"
#include "tools/hqd/web/statement_json.hpp"

namespace hq::server::web {

/// The session of one browser tab. It runs one script at a time, in a thread of its own, up to the first
/// statement that fails, and keeps the last rows that the script gave. Thread-safe.
class Console {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Console(Session session);
  /// Cancels the run and waits for it.
  ~Console();

  /// Refuses while a run goes on.
  void run(const std::string& script);
  void cancel();

  Json state() const;
  /// Refuses a result that a later one has replaced.
  std::shared_ptr<const ResultFile> result(uint64_t number) const;
  /// Nothing while a run goes on.
  std::optional<Clock::time_point> idle_since() const;

 private:
  /// An error or a warning, and the line of the script that it is about, if `line` is not 0.
  struct Notice {
    std::string kind;
    std::string text;
    size_t line = 0;
    std::string before;
    std::string marked;
    std::string after;
  };

  struct Run {
    StatementState state = StatementState::running;
    size_t statements = 0;
    size_t begun = 0;
    bool is_cancelled = false;
    Clock::time_point started = Clock::now();
    Clock::time_point ended;
    /// Only while it runs: a monitor keeps its statement's plan alive.
    std::optional<StatementMonitor> current;
    std::string statement_id;
    std::vector<Notice> notices;
    std::shared_ptr<const ResultFile> result;
    bool result_is_complete = false;
  };

  void run_all(const std::vector<ScriptStatement>& statements);
  StatementState run_one(const ScriptStatement& source);
  /// False if the rows are too many to keep.
  bool keep_rows(const Statement& statement);
  void add_notice(const char* kind, const std::string& text, const ScriptStatement& source,
                  Position position);
  bool is_running() const { return run_ && run_->state == StatementState::running; }
  Json run_json() const;

  Session session_;
  std::string spill_folder_;
  mutable std::mutex mutex_;
  mutable Clock::time_point used_ = Clock::now();
  std::optional<Run> run_;
  uint64_t results_ = 0;
  std::jthread runner_;
};

}  // namespace hq::server::web
