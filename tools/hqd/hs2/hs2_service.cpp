#include "tools/hqd/hs2/hs2_service.hpp"

#include "tools/hqd/hs2/cli_client.hpp"
#include "tools/hqd/http_server.hpp"
#include "tools/net/frames.hpp"
#include "tools/net/sasl.hpp"
#include "tools/net/thrift_calls.hpp"
#include "tools/net/thrift_transport.hpp"

namespace hq::server {
namespace {

constexpr char binary_protocol_start = '\x80';
constexpr size_t longest_call_without_login = size_t{64} << 10;

/// A client that skips SASL gets an answer that it can show.
[[noreturn]] void refuse_without_sasl(net::Connection& connection) {
  const auto input =
      net::binary_protocol(std::make_shared<net::ConnectionTransport>(connection, longest_call_without_login),
                           longest_call_without_login);
  const net::IncomingCall call(*input);
  input->skip(apache::thrift::protocol::T_STRUCT);
  const std::string reason = "hqd needs a user and a password, by SASL PLAIN or over HTTP";
  connection.write(call.failure(reason));
  throw net::ConnectionError(reason);
}

class Hs2Service : public Service {
 public:
  explicit Hs2Service(const Daemon& daemon) : daemon_(daemon), handles_(daemon.options.limits) {}

  void serve(net::Connection& connection) override {
    const std::string_view start = connection.peek();
    if (start.empty()) {
      return;
    }
    if (net::starts_sasl(start.front())) {
      serve_binary(connection);
    } else if (start.front() == binary_protocol_start) {
      refuse_without_sasl(connection);
    } else if (start.front() >= 'A' && start.front() <= 'Z') {
      serve_http(connection);
    } else {
      throw net::ConnectionError("the peer speaks neither SASL nor HTTP");
    }
  }

 private:
  void serve_binary(net::Connection& connection) {
    const std::string user = net::accept_sasl(connection, [&](const net::Credentials& given) {
      return daemon_.users.accepts(given.user, given.password, connection.peer());
    });
    connection.end_deadline();
    CliClient client(daemon_, handles_, user, connection);
    // As in Hive, sessions end with their connection.
    const std::unique_ptr<CliClient, void (*)(CliClient*)> closer(
        &client, [](CliClient* gone) { gone->close_sessions(); });
    while (!connection.peek().empty()) {
      net::write_frame(connection,
                       client.answer(net::read_frame(connection, daemon_.options.limits.request_bytes)));
    }
  }

  /// Each request logs in, and sessions outlive connections. Any path will do.
  void serve_http(net::Connection& connection) {
    std::optional<std::string> user;
    HttpServer http(daemon_.options.limits,
                    [&](const httplib::Request& request, httplib::Response& response) {
                      // Only a browser sends an origin, and then some page is making it call.
                      if (request.method != "POST" || request.has_header("Origin")) {
                        response.status = request.method == "POST" ? 403 : 405;
                        response.set_content("This port speaks HiveServer2's protocol\n", "text/plain");
                        return false;
                      }
                      user = basic_user(request, daemon_.users);
                      if (!user) {
                        response.status = 401;
                        response.set_content("Wrong user or password\n", "text/plain");
                      }
                      return user.has_value();
                    });
    http.Post(".*", [&](const httplib::Request& request, httplib::Response& response) {
      try {
        response.set_content(CliClient(daemon_, handles_, *user, connection).answer(request.body),
                             "application/x-thrift");
      } catch (const std::exception& problem) {
        response.status = 400;
        response.set_content(problem.what(), "text/plain");
      }
    });
    http.serve(connection);
  }

  const Daemon& daemon_;
  Handles handles_;
};

}  // namespace

std::unique_ptr<Service> make_hs2_service(const Daemon& daemon) {
  return std::make_unique<Hs2Service>(daemon);
}

}  // namespace hq::server
