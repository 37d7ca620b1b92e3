#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "hq/session.hpp"

// The way into hq for a program: an engine opens sessions, and a session runs statements. The library prints
// nothing, installs no signal handler and never exits. It reports every failure as an `hq::Error`.
namespace hq {

class EngineRuntime;

/// Called for each statement of each session, on threads of the engine and for several sessions at once. A
/// hook must not wait for a statement, nor hold the engine or one of its sessions. Either may be empty.
struct StatementHooks {
  /// When its turn in the session has come, unless it is cancelled by then. What this throws, the statement
  /// fails with.
  std::function<void(const StatementMonitor&)> before = {};
  /// When its state is final, and before its reader learns of the end. What this throws is dropped.
  std::function<void(const StatementMonitor&)> after = {};
};

struct EngineOptions {
  /// The folder of the catalog and the managed tables, made if it is missing.
  std::string warehouse = {};
  /// What sessions start with. `hq.task.slots` and `hq.memory.limit` are shared by all of them.
  NamedValues settings = {};
  /// Called in this order.
  std::vector<StatementHooks> hooks = {};
};

struct EngineStatistics {
  /// At this moment. Statements that are fetching count as running.
  uint64_t sessions = 0;
  uint64_t queued_statements = 0;
  uint64_t running_statements = 0;
  uint64_t slots = 0;
  uint64_t busy_slots = 0;
  /// In bytes.
  uint64_t memory_limit = 0;
  uint64_t memory_used = 0;
  /// Since the engine was made.
  uint64_t succeeded_statements = 0;
  uint64_t failed_statements = 0;
  uint64_t cancelled_statements = 0;
  uint64_t result_rows = 0;
};

/// The threads, the memory and the actors that work on one warehouse. Thread-safe. Copies are the same
/// engine. It ends with the last of them, its sessions and its statements, which waits for cancelled tasks to
/// stop.
class Engine {
 public:
  /// With an actor system of its own; `hq/actors.hpp` makes one in yours. Throws for a bad setting or a
  /// warehouse that cannot be opened.
  explicit Engine(const EngineOptions& options);

  /// Throws for a bad setting or a database that does not exist.
  Session open_session(SessionOptions options = {}) const;

  /// An absolute path.
  std::string warehouse() const;
  /// Those of all sessions that have not ended, oldest first. Each stays until its `after` hooks return.
  std::vector<StatementMonitor> statements() const;
  EngineStatistics statistics() const;

 private:
  friend struct Internals;
  explicit Engine(std::shared_ptr<EngineRuntime> runtime) : runtime_(std::move(runtime)) {}

  std::shared_ptr<EngineRuntime> runtime_;
};

/// Such as `0.1.0`.
std::string_view version();

/// The properties of a hive-site.xml; none if there is no such file. Throws if it is malformed.
NamedValues read_site_file(const std::string& file);

/// Lets every engine of the process map large text files into memory, which is faster than reading them.
/// This installs a handler for SIGBUS, so that a file which shrinks meanwhile fails only its statement.
void allow_mapped_reads();

}  // namespace hq
