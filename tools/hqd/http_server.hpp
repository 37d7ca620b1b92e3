#pragma once

#include <httplib.h>

#include <optional>
#include <string>

#include "tools/hqd/options.hpp"
#include "tools/hqd/users.hpp"
#include "tools/net/connection.hpp"

namespace hq::server {

/// cpp-httplib's routes over hqd's connections and within its limits. Call `serve`, never `listen`.
class HttpServer : public httplib::Server {
 public:
  /// Sees each request before its body is read. To refuse one, it fills in the response and gives false.
  using Gate = std::function<bool(const httplib::Request&, httplib::Response&)>;

  /// Takes the pre-routing handler for the gate.
  HttpServer(const Limits& limits, Gate gate);

  /// Answers requests until the client leaves, or sends a request that is refused and has a body.
  void serve(net::Connection& connection);

 private:
  Limits limits_;
};

/// The user of the request's `Authorization: Basic` header, if the password is right.
std::optional<std::string> basic_user(const httplib::Request& request, const Users& users);

}  // namespace hq::server
