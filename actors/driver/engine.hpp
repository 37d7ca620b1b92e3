#pragma once

#include <memory>
#include <string>

#include "actors/driver/session.hpp"
#include "core/settings.hpp"

// The way into hq for a program: an engine opens sessions, and a session runs statements. The library prints
// nothing, installs no signal handler and never exits. The program must see to it that SIGPIPE does not kill
// it.
namespace hq {

struct EngineOptions {
  /// The folder of the catalog and the managed tables, made if it is missing.
  std::string warehouse;
  /// What sessions start with, and what `reset` goes back to.
  Settings::Map settings;
};

struct SessionOptions {
  /// If empty, the user who runs the process.
  std::string user;
  /// The `hivevar` namespace.
  Settings::Map variables;
};

/// The threads, the memory budget and the actors that work on one warehouse. Thread-safe. They end when the
/// engine and all its sessions and statements are gone.
class Engine {
 public:
  /// Throws for a bad setting or a warehouse that cannot be opened.
  explicit Engine(const EngineOptions& options);

  Session open_session(SessionOptions options = {}) const;

 private:
  struct Runtime;
  std::shared_ptr<Runtime> runtime_;
};

}  // namespace hq
