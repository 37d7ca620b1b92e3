#include <fmt/core.h>
#include <thrift/TApplicationException.h>

#include <charconv>

#include "core/ascii.hpp"
#include "core/base64.hpp"
#include "tools/hqsh/remote/daemon_link.hpp"
#include "tools/net/frames.hpp"
#include "tools/net/hs2_codes.hpp"
#include "tools/net/hs2_types.h"
#include "tools/net/sasl.hpp"
#include "tools/net/shell_protocol.hpp"
#include "tools/net/sockets.hpp"
#include "tools/net/thrift_calls.hpp"

namespace hq {
namespace {

// hqd answers every request of a shell within about a second.
constexpr std::chrono::seconds longest_silence{120};
constexpr size_t longest_http_head = size_t{64} << 10;

/// The body of an HTTP response, which hqd always sends with its length.
std::string read_http_body(net::Connection& connection) {
  std::string head;
  while (!head.ends_with("\r\n\r\n") && head.size() < longest_http_head) {
    head += connection.read(1);
  }
  const std::string_view status = trim(split(head, '\n').front());
  if (status.find(" 200") == std::string_view::npos) {
    throw net::ConnectionError(status.find(" 401") == std::string_view::npos ? std::string(status)
                                                                             : "wrong user or password");
  }
  constexpr std::string_view name = "\ncontent-length:";
  const size_t at = to_lower(head).find(name);
  const std::string_view value =
      at == std::string::npos ? "" : trim(std::string_view(head).substr(at + name.size()));
  uint32_t length = 0;
  if (std::from_chars(value.begin(), value.end(), length).ec != std::errc()) {
    throw net::ConnectionError("an HTTP response has no Content-Length");
  }
  return connection.read(length);
}

class UrlLink : public DaemonLink {
 public:
  explicit UrlLink(ServerUrl url) : url_(std::move(url)) {
    if (url_.uses_tls) {
      tls_ = net::TlsContext::for_client(url_.trusted_certificates);
    }
    connect();
    wire::OpenSessionRequest request;
    request.protocol = wire::protocol_version_10;
    request.configuration = url_.configuration;
    session_ = call<wire::OpenSessionResponse>("OpenSession", request).session;
  }

  ~UrlLink() override {
    try {
      if (connection_) {
        wire::SessionRequest request;
        request.session = session_;
        call<wire::StatusResponse>("CloseSession", request);
      }
    } catch (const std::exception&) {
      // hqd ends the session by itself.
    }
  }

  wire::Reply ask(const wire::Request& request) override {
    wire::ShellRequest wrapped;
    wrapped.session = session_;
    wrapped.request = request;
    try {
      return call<wire::ShellResponse>(wire::shell_method, wrapped).reply;
    } catch (const apache::thrift::TApplicationException&) {
      throw net::ConnectionError("the server is not hqd; use beeline for another HiveServer2");
    } catch (const net::ConnectionError&) {
      connection_.reset();
      throw;
    }
  }

 private:
  void connect() {
    connection_ = net::connect_tcp(url_.host, url_.port);
    connection_->set_timeout(longest_silence);
    if (tls_) {
      connection_->connect_tls(*tls_, url_.host);
    }
    if (!url_.uses_http) {
      net::offer_sasl(*connection_, {*url_.user, *url_.password});
    }
  }

  std::string post(const std::string& message) {
    // A server or a proxy may close a connection between two requests.
    if (connection_->has_ended()) {
      connect();
    }
    const std::string host = url_.host.find(':') == std::string::npos ? url_.host : "[" + url_.host + "]";
    connection_->write(
        fmt::format("POST /{} HTTP/1.1\r\nHost: {}:{}\r\nAuthorization: Basic {}\r\n"
                    "Content-Type: application/x-thrift\r\nContent-Length: {}\r\n\r\n{}",
                    url_.http_path, host, url_.port, encode_base64(*url_.user + ":" + *url_.password),
                    message.size(), message));
    return read_http_body(*connection_);
  }

  std::string exchange(const std::string& message) {
    if (url_.uses_http) {
      return post(message);
    }
    net::write_frame(*connection_, message);
    return net::read_frame(*connection_, INT32_MAX);
  }

  template <typename Response>
  Response call(const std::string& method, const net::TBase& request) {
    Response response;
    net::decode_result(exchange(net::encode_call(method, request)), response);
    if (response.status.code >= wire::status_error) {
      throw net::ConnectionError(response.status.message);
    }
    return response;
  }

  const ServerUrl url_;
  std::optional<net::TlsContext> tls_;
  std::unique_ptr<net::Connection> connection_;
  wire::SessionHandle session_;
};

}  // namespace

std::unique_ptr<DaemonLink> link_by_url(const ServerUrl& url) {
  try {
    auto link = std::make_unique<UrlLink>(url);
    // An empty request shows that the server is hqd.
    link->ask({});
    return link;
  } catch (const std::exception& problem) {
    throw Error(ErrorKind::execution,
                fmt::format("Cannot open a session at {}:{}: {}", url.host, url.port, problem.what()));
  }
}

}  // namespace hq
