#pragma once

#include <memory>
#include <string>

#include "hq/session.hpp"
#include "tools/hqsh/remote/server_url.hpp"
#include "tools/net/shell_types.h"

namespace hq {

/// The way to a session in hqd, which ends with this.
class DaemonLink {
 public:
  virtual ~DaemonLink() = default;
  /// Whatever this throws, the link is broken.
  virtual wire::Reply ask(const wire::Request& request) = 0;
};

/// Through the socket of a warehouse. Gives nothing unless an hqd is there whose session would be just like
/// one in this process.
std::unique_ptr<DaemonLink> link_by_socket(const std::string& warehouse, const NamedValues& settings,
                                           const NamedValues& variables);
/// Through hqd's HiveServer2 port. The URL has a user and a password. Throws an `Error`.
std::unique_ptr<DaemonLink> link_by_url(const ServerUrl& url);

}  // namespace hq
