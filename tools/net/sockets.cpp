#include "tools/net/sockets.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace hq::net {
namespace {

constexpr int stream_socket = SOCK_STREAM | SOCK_CLOEXEC;
constexpr timeval connect_timeout{.tv_sec = 30};

using Addresses = std::unique_ptr<addrinfo, void (*)(addrinfo*)>;

Addresses resolve(const std::string& host, uint16_t port) {
  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &first)) {
    throw std::runtime_error(fmt::format("Cannot find the address '{}': {}", host, gai_strerror(error)));
  }
  return {first, freeaddrinfo};
}

void switch_on(int socket, int level, int option) {
  const int on = 1;
  setsockopt(socket, level, option, &on, sizeof on);
}

void tune_tcp(int socket) {
  // Each write is a whole message, so waiting for more only adds delay.
  switch_on(socket, IPPROTO_TCP, TCP_NODELAY);
  switch_on(socket, SOL_SOCKET, SO_KEEPALIVE);
}

Endpoint endpoint_of(int socket, int (*ask)(int, sockaddr*, socklen_t*)) {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  if (ask(socket, address, &size) != 0 || storage.ss_family == AF_UNIX ||
      getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(),
                  NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
    return {};
  }
  return {host.data(), static_cast<uint16_t>(std::stoi(port.data()))};
}

/// A socket's address holds only about 100 bytes, so a longer path goes through a descriptor of its folder.
class UnixAddress {
 public:
  UnixAddress(const std::string& folder, const std::string& name)
      : folder_(folder.size() + name.size() + 1 < sizeof address_.sun_path
                    ? -1
                    : open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)) {
    const std::string path = folder_.is_open() ? fmt::format("/proc/self/fd/{}/{}", folder_.get(), name)
                                               : fmt::format("{}/{}", folder, name);
    if (path.size() < sizeof address_.sun_path) {
      path.copy(address_.sun_path, path.size());
    }
  }

  bool is_valid() const { return address_.sun_path[0] != '\0'; }
  const char* path() const { return address_.sun_path; }
  const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&address_); }

 private:
  sockaddr_un address_{.sun_family = AF_UNIX};
  Descriptor folder_;
};

}  // namespace

Descriptor listen_tcp(const std::string& address, uint16_t port) {
  const Addresses found = resolve(address, port);
  Descriptor listening(socket(found->ai_family, stream_socket | SOCK_NONBLOCK, 0));
  // Or a restart would have to wait for the old connections to time out.
  switch_on(listening.get(), SOL_SOCKET, SO_REUSEADDR);
  if (!listening.is_open() || bind(listening.get(), found->ai_addr, found->ai_addrlen) != 0 ||
      listen(listening.get(), SOMAXCONN) != 0) {
    throw std::runtime_error(
        fmt::format("Cannot listen on {} port {}: {}", address, port, std::strerror(errno)));
  }
  return listening;
}

Descriptor listen_unix(const std::string& folder, const std::string& name) {
  const UnixAddress address(folder, name);
  unlink(address.path());
  Descriptor listening(socket(AF_UNIX, stream_socket | SOCK_NONBLOCK, 0));
  if (!address.is_valid() || !listening.is_open() ||
      bind(listening.get(), address.get(), sizeof(sockaddr_un)) != 0 ||
      chmod(address.path(), S_IRUSR | S_IWUSR) != 0 || listen(listening.get(), SOMAXCONN) != 0) {
    throw std::runtime_error(fmt::format("Cannot listen on {}/{}: {}", folder, name, std::strerror(errno)));
  }
  return listening;
}

std::unique_ptr<Connection> accept_connection(const Descriptor& listening) {
  Descriptor accepted(accept4(listening.get(), nullptr, nullptr, SOCK_CLOEXEC));
  if (!accepted.is_open()) {
    return nullptr;
  }
  const Endpoint peer = remote_endpoint(accepted.get());
  if (peer.address.empty()) {
    return std::make_unique<Connection>(std::move(accepted), "socket");
  }
  tune_tcp(accepted.get());
  return std::make_unique<Connection>(std::move(accepted), fmt::format("{}:{}", peer.address, peer.port));
}

std::unique_ptr<Connection> connect_tcp(const std::string& host, uint16_t port) {
  const Addresses found = resolve(host, port);
  int error = 0;
  for (const addrinfo* address = found.get(); address != nullptr; address = address->ai_next) {
    Descriptor made(socket(address->ai_family, stream_socket, 0));
    setsockopt(made.get(), SOL_SOCKET, SO_SNDTIMEO, &connect_timeout, sizeof connect_timeout);
    if (made.is_open() && connect(made.get(), address->ai_addr, address->ai_addrlen) == 0) {
      tune_tcp(made.get());
      return std::make_unique<Connection>(std::move(made), fmt::format("{}:{}", host, port));
    }
    error = errno == EINPROGRESS ? ETIMEDOUT : errno;
  }
  throw ConnectionError(std::strerror(error));
}

std::unique_ptr<Connection> connect_unix(const std::string& folder, const std::string& name) {
  const UnixAddress address(folder, name);
  Descriptor made(socket(AF_UNIX, stream_socket | SOCK_NONBLOCK, 0));
  if (!address.is_valid() || !made.is_open() ||
      connect(made.get(), address.get(), sizeof(sockaddr_un)) != 0) {
    return nullptr;
  }
  return std::make_unique<Connection>(std::move(made), "socket");
}

Endpoint local_endpoint(int socket) {
  return endpoint_of(socket, getsockname);
}

Endpoint remote_endpoint(int socket) {
  return endpoint_of(socket, getpeername);
}

bool peer_is_same_user(const Connection& connection) {
  ucred peer{};
  socklen_t size = sizeof peer;
  return getsockopt(connection.socket(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

}  // namespace hq::net
