#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hq/parameter.hpp"
#include "hq/statement.hpp"

namespace hq {

class SessionLink;

/// Values by name.
using NamedValues = std::map<std::string, std::string, std::less<>>;

struct SessionOptions {
  /// If empty, the user who runs the process. hq takes the name on trust.
  std::string user = {};
  /// Whether the user is a client of the service, and not its owner. Privileges are then enforced, and only
  /// an administrator reaches the host's files, programs and environment.
  bool remote = false;
  /// Any text that tells a log where the session comes from.
  std::string origin = {};
  /// If empty, `default`.
  std::string database = {};
  /// On top of the engine's, as if by `set`. `reset` goes back to these.
  NamedValues settings = {};
  /// The `hivevar` namespace.
  NamedValues variables = {};
  /// The absolute path that relative local paths start from. If empty, the process's own.
  std::string working_directory = {};
  /// For `${env:...}` and the programs that statements start. If none, the process's own.
  std::optional<NamedValues> environment = {};
  /// If false, `settings` stand in place of the engine's, whose slots and memory are still shared. A remote
  /// session always inherits.
  bool inherits_settings = true;
};

struct StatementOptions {
  /// One for each `?`, in order.
  std::vector<Parameter> parameters = {};
  /// Counted from the submission, leaving out the time that rows wait for their reader. If zero,
  /// `hive.query.timeout.seconds`.
  std::chrono::milliseconds timeout = {};
  /// For this statement alone.
  NamedValues settings = {};
};

/// A current database, settings, variables and temporary tables. Thread-safe. Copies are the same session,
/// which ends when they and its statements are gone.
class Session {
 public:
  /// Starts one statement or command, as `split_script` gives it, and returns at once. It reports every
  /// failure through the statement. Statements run in the order of these calls, but rows that nobody has
  /// read do not hold up the next one.
  [[nodiscard]] Statement submit(std::string text, StatementOptions options = {}) const;
  /// Submits a statement and finishes it.
  void execute(std::string text, StatementOptions options = {}) const;

  std::string id() const;
  std::string user() const;
  /// By the roles that the user has now. A session that is not remote always is.
  bool is_administrator() const;
  /// These see what the statements so far have left.
  std::string database() const;
  /// The value that was set, else the default, else nothing.
  std::optional<std::string> setting(std::string_view name) const;
  /// For a boolean setting of hq's or Hive's own; throws for any other name.
  bool is_enabled(std::string_view name) const;
  /// Replaces variables in text that does not go through `submit`, and warns of undefined ones as it does.
  std::string substitute(std::string_view text, std::vector<StatementWarning>& warnings) const;

 private:
  friend struct Internals;
  explicit Session(std::shared_ptr<SessionLink> link) : link_(std::move(link)) {}

  std::shared_ptr<SessionLink> link_;
};

}  // namespace hq
