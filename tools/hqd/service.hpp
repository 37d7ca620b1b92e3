#pragma once

#include <string>

#include "tools/hqd/options.hpp"
#include "tools/hqd/users.hpp"
#include "tools/net/connection.hpp"

namespace hq {
class Engine;
struct SessionOptions;
}  // namespace hq

namespace hq::server {

/// What the services share. It outlives them.
struct Daemon {
  const Options& options;
  const Users& users;
  Engine& engine;

  /// For a user whose password was accepted: the session's privileges are checked, and it reaches the host
  /// only for an administrator. `origin` is the service and the peer, for the log.
  SessionOptions remote_session(const std::string& user, const std::string& origin) const;
  bool is_administrator(const std::string& user) const;
};

/// One protocol. `Listener` owns the port, the threads and TLS.
class Service {
 public:
  virtual ~Service() = default;

  /// Talks to one client until it leaves, in a thread of its own. Reads and writes time out after
  /// `Limits::idle`. A deadline of some seconds is set, to be ended once the client has logged in. An
  /// exception is logged and drops this connection only.
  virtual void serve(net::Connection& connection) = 0;
  /// The daemon is stopping and has shut the connections down: cancels whatever else `serve` may wait for.
  /// The service is destroyed once every `serve` has returned.
  virtual void stop() {}
};

}  // namespace hq::server
