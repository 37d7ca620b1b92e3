#include "tools/hqd/listener.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "tools/hqd/log.hpp"

namespace hq::server {
namespace {

// Until it has logged in, a peer is a stranger who holds one of the connections.
constexpr std::chrono::seconds login_time{30};
constexpr std::chrono::milliseconds pause_without_descriptors{200};

}  // namespace

Listener::Listener(std::string name, Descriptor socket, std::unique_ptr<Service> service,
                   const Limits& limits, std::optional<net::TlsContext> tls)
    : name_(std::move(name)),
      socket_(std::move(socket)),
      service_(std::move(service)),
      limits_(limits),
      tls_(std::move(tls)),
      stop_event_(eventfd(0, EFD_CLOEXEC)) {
  if (!stop_event_.is_open()) {
    throw std::system_error(errno, std::generic_category(), "Cannot listen");
  }
  acceptor_ = std::thread([this] { accept_clients(); });
}

Listener::~Listener() {
  stop();
  for (Client& client : clients_) {
    client.thread.join();
  }
}

void Listener::stop() {
  if (!acceptor_.joinable()) {
    return;
  }
  eventfd_write(stop_event_.get(), 1);
  acceptor_.join();
  {
    const std::scoped_lock lock(mutex_);
    is_stopping_ = true;
    for (const Client& client : clients_) {
      if (client.connection) {
        client.connection->shut_down();
      }
    }
  }
  service_->stop();
}

void Listener::accept_clients() {
  while (true) {
    std::array<pollfd, 2> events = {
        {{.fd = stop_event_.get(), .events = POLLIN}, {.fd = socket_.get(), .events = POLLIN}}};
    poll(events.data(), events.size(), -1);
    if (events[0].revents != 0) {
      return;
    }
    if (auto connection = net::accept_connection(socket_)) {
      admit(std::move(connection));
    } else if (errno != EAGAIN && errno != EINTR && errno != ECONNABORTED) {
      log_event("cannot-accept", {{"service", name_}, {"reason", std::strerror(errno)}});
      std::this_thread::sleep_for(pause_without_descriptors);
    }
  }
}

void Listener::admit(std::unique_ptr<net::Connection> connection) {
  const std::scoped_lock lock(mutex_);
  clients_.remove_if([](Client& client) {
    if (!client.connection) {
      client.thread.join();
    }
    return !client.connection;
  });
  const std::string peer = connection->peer();
  if (clients_.size() >= limits_.connections) {
    log_event("dropped", {{"service", name_}, {"peer", peer}, {"reason", "too many connections"}});
    return;
  }
  Client& client = clients_.emplace_back(Client{std::move(connection)});
  try {
    client.thread = std::thread([this, &client] { talk_to(client); });
  } catch (const std::system_error& problem) {
    clients_.pop_back();
    log_event("dropped", {{"service", name_}, {"peer", peer}, {"reason", problem.what()}});
  }
}

void Listener::talk_to(Client& client) {
  net::Connection& connection = *client.connection;
  std::optional<std::string> reason;
  try {
    connection.set_timeout(limits_.idle);
    connection.set_deadline(net::Connection::Clock::now() + std::min(login_time, limits_.idle));
    if (tls_) {
      connection.accept_tls(*tls_);
    }
    service_->serve(connection);
  } catch (const std::exception& problem) {
    reason = problem.what();
  }
  const std::scoped_lock lock(mutex_);
  if (reason && !is_stopping_) {
    log_event("dropped", {{"service", name_}, {"peer", connection.peer()}, {"reason", *reason}});
  }
  client.connection.reset();
}

}  // namespace hq::server
