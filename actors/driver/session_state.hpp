#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "actors/messages/catalog.hpp"
#include "core/statement_context.hpp"
#include "hq/session.hpp"
#include "parser/variables.hpp"

namespace hq {

/// What the sessions of an engine have in common.
struct EngineState {
  std::string warehouse;
  Settings settings;
  size_t slots = 1;
  std::shared_ptr<MemoryBudget> memory;
  /// For use while the engine or a driver lives.
  std::function<Catalog(ContextPtr)> connect_catalog;
};

/// Checks the settings and works out what their zeros stand for on this machine.
std::shared_ptr<EngineState> make_engine_state(const std::string& warehouse, const Settings::Map& settings,
                                               size_t most_slots);

/// What a session remembers from one statement to the next. A statement changes a copy, so a failed one
/// leaves no trace.
struct SessionState {
  std::shared_ptr<const EngineState> engine;
  std::string id;
  std::string user;
  bool remote = false;
  /// After SET ROLE.
  std::string role;
  std::string origin;
  /// These two are as in `StatementContext`.
  std::string working_directory;
  std::shared_ptr<const Settings::Map> environment;
  std::string database = "default";
  Settings settings;
  /// What `reset` goes back to.
  Settings first_settings;
  /// Those that say where a cluster is, and that a user who is no administrator has set. Statements get the
  /// engine's values instead.
  std::set<std::string> inert_settings;
  /// The `hivevar` namespace.
  Settings::Map variables;
  /// The `system` namespace, which holds Java's system properties in Hive.
  Settings::Map properties;
  std::vector<std::string> files;
  std::vector<std::string> jars;
  std::vector<std::string> plugins;

  /// Loads it. It outranks those added before.
  void add_plugin(const std::string& path);

  /// The value of `${name}`.
  std::optional<std::string> lookup(std::string_view name) const;
  SubstitutedText substitute(std::string_view text) const;
  /// The warnings are placed in the substituted text.
  void warn_of_undefined(const SubstitutedText& substituted, Warnings& warnings) const;
  /// As `set` would for each, but without its warnings.
  void apply(const Settings::Map& changes);
  std::string statement_id(uint64_t number) const;
  /// For the statement of this number within the session.
  std::shared_ptr<StatementContext> make_context(std::string text, uint64_t number) const;
};

/// Throws for a bad setting. It does not look whether the database exists.
SessionState make_session_state(std::shared_ptr<const EngineState> engine, SessionOptions options);

/// Like `Settings::set`, and also throws for a value of the right type that hq cannot work with.
void set_checked(Settings& settings, const std::string& name, std::string value);

/// `hive.query.timeout.seconds`; zero for none. Throws if it is no length of time.
std::chrono::milliseconds query_timeout(const Settings& settings);

/// A session's latest state. Its driver replaces it, and any thread may read it.
class CurrentState {
 public:
  explicit CurrentState(SessionState state) { replace(std::move(state)); }

  std::shared_ptr<const SessionState> get() const;
  void replace(SessionState state);

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<const SessionState> state_;
};

}  // namespace hq
