#pragma once

#include <functional>
#include <string>

#include "tools/net/connection.hpp"

// Logging in with SASL PLAIN, as Thrift's SASL transport does it. A refusal throws `ConnectionError`.
namespace hq::net {

struct Credentials {
  std::string user;
  std::string password;
};

/// Whether a connection that starts with this byte starts SASL.
bool starts_sasl(char first_byte);
/// The server's side. Gives the user.
std::string accept_sasl(Connection& connection, const std::function<bool(const Credentials&)>& accepts);
/// The client's side.
void offer_sasl(Connection& connection, const Credentials& credentials);

}  // namespace hq::net
