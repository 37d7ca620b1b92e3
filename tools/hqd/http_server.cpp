#include "tools/hqd/http_server.hpp"

#include <fmt/core.h>

#include "core/ascii.hpp"
#include "core/base64.hpp"
#include "tools/net/sockets.hpp"

namespace hq::server {
namespace {

constexpr size_t longest_head = size_t{64} << 10;
constexpr std::chrono::seconds time_for_head{30};

/// One request and its response. cpp-httplib bounds neither headers nor chunks, so the bytes are counted
/// here.
class Exchange : public httplib::Stream {
 public:
  explicit Exchange(net::Connection& connection) : connection_(connection) {}

  bool is_readable() const override { return true; }
  bool is_writable() const override { return !problem_ && !connection_.has_ended(); }
  socket_t socket() const override { return connection_.socket(); }

  void get_remote_ip_and_port(std::string& ip, int& port) const override {
    const net::Endpoint peer = net::remote_endpoint(socket());
    ip = peer.address;
    port = peer.port;
  }

  void get_local_ip_and_port(std::string& ip, int& port) const override {
    const net::Endpoint own = net::local_endpoint(socket());
    ip = own.address;
    port = own.port;
  }

  ssize_t read(char* bytes, size_t size) override {
    return guarded([&] {
      if (allowance_ == 0) {
        throw net::ConnectionError("an HTTP request is too large");
      }
      const size_t count = connection_.read_some(bytes, std::min(size, allowance_));
      allowance_ -= count;
      return count;
    });
  }

  ssize_t write(const char* bytes, size_t size) override {
    return guarded([&] {
      connection_.write({bytes, size});
      return size;
    });
  }

  void allow_body(size_t bytes) {
    was_admitted = true;
    allowance_ = bytes;
    connection_.end_deadline();
  }

  void throw_if_broken() const {
    if (problem_) {
      throw net::ConnectionError(*problem_);
    }
  }

  /// Whether the next byte starts a request: not after a malformed one, or a body that was left unread.
  bool is_in_step = false;
  bool was_admitted = false;

 private:
  template <typename Transfer>
  ssize_t guarded(const Transfer& transfer) {
    try {
      return problem_ ? -1 : static_cast<ssize_t>(transfer());
    } catch (const net::ConnectionError& problem) {
      problem_ = problem.what();
      return -1;
    }
  }

  net::Connection& connection_;
  size_t allowance_ = longest_head;
  std::optional<std::string> problem_;
};

/// cpp-httplib gives its handlers no way to the stream.
thread_local Exchange* current_exchange = nullptr;

/// The status with which a request is refused for the way its body is sent, or 0.
int refusal_of_body(const httplib::Request& request, size_t limit) {
  // A small compressed body can be a huge one.
  if (request.has_header("Content-Encoding")) {
    return 415;
  }
  return request.get_header_value<uint64_t>("Content-Length") > limit ? 413 : 0;
}

}  // namespace

HttpServer::HttpServer(const Limits& limits, Gate gate) : limits_(limits) {
  set_keep_alive_timeout(limits.idle.count());
  set_keep_alive_max_count(INT32_MAX);
  // Responses in chunks stop as soon as the server's own socket is invalid, and there is none.
  svr_sock_ = INT32_MAX;
  set_pre_routing_handler([this, gate = std::move(gate)](const auto& request, httplib::Response& response) {
    const bool has_body = request.has_header("Transfer-Encoding") ||
                          request.template get_header_value<uint64_t>("Content-Length") > 0;
    const int refusal = refusal_of_body(request, limits_.request_bytes);
    if (refusal != 0) {
      response.status = refusal;
    }
    const bool is_admitted = refusal == 0 && gate(request, response);
    const bool takes_body = request.method == "POST" || request.method == "PUT";
    current_exchange->is_in_step = !has_body || (is_admitted && takes_body);
    if (!current_exchange->is_in_step) {
      response.set_header("Connection", "close");
    }
    if (is_admitted) {
      current_exchange->allow_body(limits_.request_bytes);
    }
    return is_admitted ? HandlerResponse::Unhandled : HandlerResponse::Handled;
  });
}

void HttpServer::serve(net::Connection& connection) {
  while (!connection.peek().empty()) {
    connection.set_deadline(net::Connection::Clock::now() + std::min(time_for_head, limits_.idle));
    Exchange exchange(connection);
    current_exchange = &exchange;
    bool is_closed = false;
    const bool is_answered = process_request(exchange, false, is_closed, [](httplib::Request& request) {
      // It would compress at the slowest level there is, and serve any number of ranges.
      request.headers.erase("Accept-Encoding");
      request.ranges.clear();
      // Without a length, cpp-httplib would take all that follows for the body.
      if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) {
        request.set_header("Content-Length", "0");
      }
    });
    exchange.throw_if_broken();
    if (!exchange.is_in_step) {
      // Closing with input unread resets the connection, and the client may then never see why it was
      // refused.
      connection.finish(std::chrono::seconds(2));
    }
    if (!is_answered || is_closed || !exchange.is_in_step) {
      return;
    }
    if (!exchange.was_admitted) {
      connection.set_deadline(net::Connection::Clock::now() + std::min(time_for_head, limits_.idle));
    }
  }
}

std::optional<std::string> basic_user(const httplib::Request& request, const Users& users) {
  constexpr std::string_view scheme = "Basic ";
  const std::string header = request.get_header_value("Authorization");
  if (!equals_ignoring_case(header.substr(0, scheme.size()), scheme)) {
    return std::nullopt;
  }
  const std::string credentials = decode_base64(header.substr(scheme.size()));
  const size_t colon = credentials.find(':');
  std::string user = credentials.substr(0, colon);
  if (colon == std::string::npos ||
      !users.accepts(user, credentials.substr(colon + 1),
                     fmt::format("{}:{}", request.remote_addr, request.remote_port))) {
    return std::nullopt;
  }
  return user;
}

}  // namespace hq::server
