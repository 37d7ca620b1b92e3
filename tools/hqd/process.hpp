#pragma once

#include <string>
#include <string_view>

#include "tools/net/sockets.hpp"

// What makes this process a well-behaved daemon.
namespace hq::server {

/// From now on SIGTERM, SIGINT and SIGHUP ask the daemon to stop, and a second one ends it at once. It also
/// gets all the file descriptors that it may have.
void prepare_process();
/// Gives the signal's name.
std::string await_stop_signal();

/// Tells systemd, if that started the daemon, of a state such as `READY=1`.
void notify_supervisor(std::string_view state);

/// The right to be a warehouse's daemon, which the kernel takes back from a process that dies.
class WarehouseClaim {
 public:
  /// Throws if another hqd has it.
  explicit WarehouseClaim(const std::string& warehouse);
  /// Removes the socket.
  ~WarehouseClaim();

  Descriptor listen_for_shells() const;

 private:
  const std::string folder_;
  const Descriptor lock_;
};

}  // namespace hq::server
