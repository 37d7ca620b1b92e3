#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/descriptor.hpp"
#include "tools/net/tls.hpp"

namespace hq::net {

/// The peer has gone, was silent for too long, or sent what the protocol does not allow.
class ConnectionError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A connected socket, with or without TLS. One thread uses it; only `shut_down` may come from another.
/// Whatever fails throws `ConnectionError`.
class Connection {
 public:
  using Clock = std::chrono::steady_clock;

  Connection(Descriptor socket, std::string peer);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  void accept_tls(const TlsContext& context);
  /// The peer's certificate must be trusted, and name `host`.
  void connect_tls(const TlsContext& context, const std::string& host);

  /// How long one read or write may wait. Zero, as at first, is for ever.
  void set_timeout(std::chrono::milliseconds timeout) { timeout_ = timeout; }
  /// Until `end_deadline`, nothing waits past this moment, so a peer gains nothing by sending a byte at a
  /// time.
  void set_deadline(Clock::time_point deadline) { deadline_ = deadline; }
  void end_deadline() { deadline_ = Clock::time_point::max(); }

  /// Waits for input and leaves it unread. Empty if the peer has closed the connection.
  std::string_view peek();
  /// Gives 0 if the peer has closed the connection.
  size_t read_some(char* bytes, size_t size);
  std::string read(size_t size);
  void write(std::string_view bytes);
  /// Whether the peer has closed its end or `shut_down` was called. Does not wait.
  bool has_ended() const;
  /// Says that nothing more will be sent, and drops what comes until the peer closes, or for at most this
  /// long. Never throws.
  void finish(std::chrono::milliseconds longest);
  /// Makes all waits end, now and later.
  void shut_down() const;

  int socket() const { return socket_.get(); }
  /// `address:port`, or `socket` for a Unix socket.
  const std::string& peer() const { return peer_; }

 private:
  void await(short events) const;
  /// Waits for what OpenSSL lacks after a call that gave `result`. False if the peer has closed.
  bool await_tls(int result) const;
  void start_tls(const TlsContext& context);
  void fill();

  Descriptor socket_;
  std::string peer_;
  ssl_st* tls_ = nullptr;
  std::chrono::milliseconds timeout_{0};
  Clock::time_point deadline_ = Clock::time_point::max();
  std::string buffer_;
  std::string_view unread_;
};

}  // namespace hq::net
