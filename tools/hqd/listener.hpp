#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "tools/hqd/service.hpp"
#include "tools/net/sockets.hpp"

namespace hq::server {

/// Accepts clients on a socket, and has a service talk to each in a thread of its own.
class Listener {
 public:
  Listener(std::string name, Descriptor socket, std::unique_ptr<Service> service, const Limits& limits,
           std::optional<net::TlsContext> tls);
  /// Stops, and waits for the threads.
  ~Listener();

  /// Takes no more clients, and drops those that it has.
  void stop();

 private:
  struct Client {
    /// Null once its thread is about to end.
    std::unique_ptr<net::Connection> connection;
    std::thread thread;
  };

  void accept_clients();
  void admit(std::unique_ptr<net::Connection> connection);
  void talk_to(Client& client);

  const std::string name_;
  const Descriptor socket_;
  const std::unique_ptr<Service> service_;
  const Limits limits_;
  const std::optional<net::TlsContext> tls_;
  const Descriptor stop_event_;
  std::mutex mutex_;
  std::list<Client> clients_;
  bool is_stopping_ = false;
  std::thread acceptor_;
};

}  // namespace hq::server
