#include "tools/net/connection.hpp"

#include <fcntl.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstring>

namespace hq::net {
namespace {

constexpr size_t read_buffer_bytes = size_t{32} << 10;

/// The events that came, or 0 for none in time.
short poll_socket(int socket, short events, Connection::Clock::time_point until) {
  using std::chrono::milliseconds;
  while (true) {
    const int64_t left = std::chrono::ceil<milliseconds>(until - Connection::Clock::now()).count();
    pollfd request{.fd = socket, .events = events};
    const int ready = poll(&request, 1, static_cast<int>(std::clamp<int64_t>(left, 0, INT_MAX)));
    if (ready > 0 || (ready == 0 && left <= INT_MAX)) {
      return request.revents;
    }
    if (ready < 0 && errno != EINTR) {
      throw ConnectionError(std::strerror(errno));
    }
  }
}

}  // namespace

Connection::Connection(Descriptor socket, std::string peer)
    : socket_(std::move(socket)), peer_(std::move(peer)) {
  fcntl(socket_.get(), F_SETFL, fcntl(socket_.get(), F_GETFL) | O_NONBLOCK);
}

Connection::~Connection() {
  if (tls_ != nullptr) {
    if (SSL_is_init_finished(tls_) == 1) {
      SSL_shutdown(tls_);
    }
    SSL_free(tls_);
    ERR_clear_error();
  }
}

void Connection::start_tls(const TlsContext& context) {
  tls_ = SSL_new(context.get());
  if (tls_ == nullptr || SSL_set_fd(tls_, socket_.get()) != 1) {
    throw ConnectionError("TLS: " + take_tls_problem());
  }
}

void Connection::accept_tls(const TlsContext& context) {
  start_tls(context);
  for (int result = 0; (result = SSL_accept(tls_)) != 1;) {
    if (!await_tls(result)) {
      throw ConnectionError("TLS: the peer left during the handshake");
    }
  }
}

void Connection::connect_tls(const TlsContext& context, const std::string& host) {
  start_tls(context);
  if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls_), host.c_str()) != 1) {
    ERR_clear_error();
    if (SSL_set1_host(tls_, host.c_str()) != 1 || SSL_set_tlsext_host_name(tls_, host.c_str()) != 1) {
      throw ConnectionError("TLS: " + take_tls_problem());
    }
  }
  for (int result = 0; (result = SSL_connect(tls_)) != 1;) {
    if (const long verdict = SSL_get_verify_result(tls_); verdict != X509_V_OK) {
      throw ConnectionError(std::string("TLS: the server's certificate is not trusted: ") +
                            X509_verify_cert_error_string(verdict));
    }
    if (!await_tls(result)) {
      throw ConnectionError("TLS: the server left during the handshake");
    }
  }
}

void Connection::await(short events) const {
  const auto until = timeout_.count() == 0 ? deadline_ : std::min(deadline_, Clock::now() + timeout_);
  if (poll_socket(socket_.get(), events, until) == 0) {
    throw ConnectionError("the peer was silent for too long");
  }
}

bool Connection::await_tls(int result) const {
  switch (SSL_get_error(tls_, result)) {
    case SSL_ERROR_WANT_READ:
      await(POLLIN);
      return true;
    case SSL_ERROR_WANT_WRITE:
      await(POLLOUT);
      return true;
    case SSL_ERROR_ZERO_RETURN:
      return false;
    default:
      throw ConnectionError("TLS: " + take_tls_problem());
  }
}

void Connection::fill() {
  if (Clock::now() > deadline_) {
    throw ConnectionError("the peer took too long");
  }
  buffer_.resize(read_buffer_bytes);
  ssize_t count = 0;
  if (tls_ != nullptr) {
    while ((count = SSL_read(tls_, buffer_.data(), read_buffer_bytes)) <= 0 &&
           await_tls(static_cast<int>(count))) {
    }
  } else {
    while ((count = recv(socket_.get(), buffer_.data(), read_buffer_bytes, 0)) < 0 && errno != ECONNRESET) {
      if (errno != EAGAIN && errno != EINTR) {
        throw ConnectionError(std::strerror(errno));
      }
      await(POLLIN);
    }
  }
  unread_ = {buffer_.data(), static_cast<size_t>(std::max<ssize_t>(count, 0))};
}

std::string_view Connection::peek() {
  if (unread_.empty()) {
    fill();
  }
  return unread_;
}

size_t Connection::read_some(char* bytes, size_t size) {
  const size_t count = peek().copy(bytes, size);
  unread_.remove_prefix(count);
  return count;
}

std::string Connection::read(size_t size) {
  // The text grows as it comes, so a length that the peer only claims costs no memory.
  std::string bytes;
  while (bytes.size() < size) {
    const std::string_view piece = peek().substr(0, size - bytes.size());
    if (piece.empty()) {
      throw ConnectionError("the peer closed the connection");
    }
    bytes += piece;
    unread_.remove_prefix(piece.size());
  }
  return bytes;
}

void Connection::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const int size = static_cast<int>(std::min<size_t>(bytes.size(), INT_MAX));
    const ssize_t count = tls_ != nullptr ? SSL_write(tls_, bytes.data(), size)
                                          : send(socket_.get(), bytes.data(), size, MSG_NOSIGNAL);
    if (count > 0) {
      bytes.remove_prefix(count);
    } else if (tls_ != nullptr) {
      if (!await_tls(static_cast<int>(count))) {
        throw ConnectionError("the peer closed the connection");
      }
    } else if (errno == EAGAIN || errno == EINTR) {
      await(POLLOUT);
    } else {
      throw ConnectionError(std::strerror(errno));
    }
  }
}

bool Connection::has_ended() const {
  return poll_socket(socket_.get(), POLLRDHUP, Clock::now()) != 0;
}

void Connection::finish(std::chrono::milliseconds longest) {
  shutdown(socket_.get(), SHUT_WR);
  deadline_ = Clock::now() + longest;
  try {
    do {
      fill();
    } while (!unread_.empty());
  } catch (const ConnectionError&) {
    // Nothing more was wanted of the peer.
  }
}

void Connection::shut_down() const {
  shutdown(socket_.get(), SHUT_RDWR);
}

}  // namespace hq::net
