#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "tools/net/connection.hpp"

// Making sockets. None is inherited by a child process. Failures throw `std::runtime_error`.
namespace hq::net {

struct Endpoint {
  /// In digits.
  std::string address;
  uint16_t port = 0;
};

Descriptor listen_tcp(const std::string& address, uint16_t port);
/// Replaces a socket of that name, with one that only this user may use. The folder's path may be of any
/// length.
Descriptor listen_unix(const std::string& folder, const std::string& name);
/// Does not wait. Gives nothing, and leaves the reason in `errno`, if there is no client to be had.
std::unique_ptr<Connection> accept_connection(const Descriptor& listening);

/// Throws with only the reason, such as "Connection refused".
std::unique_ptr<Connection> connect_tcp(const std::string& host, uint16_t port);
/// Gives nothing unless someone listens there.
std::unique_ptr<Connection> connect_unix(const std::string& folder, const std::string& name);

Endpoint local_endpoint(int socket);
Endpoint remote_endpoint(int socket);
/// Whether the other end of a Unix socket belongs to this process's user.
bool peer_is_same_user(const Connection& connection);

}  // namespace hq::net
