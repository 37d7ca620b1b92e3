#include "tools/hqd/socket_service.hpp"

#include <fmt/core.h>

#include "hq/engine.hpp"
#include "tools/hqd/log.hpp"
#include "tools/hqd/shell_conversation.hpp"
#include "tools/net/frames.hpp"
#include "tools/net/shell_protocol.hpp"
#include "tools/net/sockets.hpp"
#include "tools/net/thrift_calls.hpp"

namespace hq::server {
namespace {

template <typename Message>
Message receive(net::Connection& connection) {
  Message message;
  // The owner may send whatever the engine takes.
  net::decode_struct(net::read_frame(connection, INT32_MAX), message);
  return message;
}

class SocketService : public Service {
 public:
  explicit SocketService(const Daemon& daemon)
      : daemon_(daemon), traits_(wire::process_traits(daemon.engine.warehouse())) {}

  void serve(net::Connection& connection) override {
    if (!net::peer_is_same_user(connection)) {
      throw net::ConnectionError("the socket is for hqd's own user");
    }
    const auto hello = receive<wire::Hello>(connection);
    std::optional<ShellConversation> conversation;
    wire::Reply welcome;
    try {
      conversation.emplace(open_session(hello));
    } catch (const Error& error) {
      log_event("shell-declined", {{"reason", error.message()}});
      welcome.__set_error(wire::problem_of(error));
    }
    net::write_frame(connection, net::encode_struct(welcome));
    // A prompt, or a `!` command, may take any time.
    connection.end_deadline();
    connection.set_timeout({});
    while (conversation && !connection.peek().empty()) {
      net::write_frame(connection,
                       net::encode_struct(conversation->answer(receive<wire::Request>(connection))));
    }
  }

 private:
  Session open_session(const wire::Hello& hello) const {
    for (const auto& [name, value] : traits_) {
      if (const auto theirs = hello.traits.find(name);
          theirs == hello.traits.end() || theirs->second != value) {
        throw Error(ErrorKind::execution, fmt::format("hqsh and hqd differ in: {}", name));
      }
    }
    return daemon_.engine.open_session(
        {.origin = "socket",
         .settings = {hello.settings.begin(), hello.settings.end()},
         .variables = {hello.variables.begin(), hello.variables.end()},
         .working_directory = hello.working_directory,
         .environment = NamedValues(hello.environment.begin(), hello.environment.end()),
         .inherits_settings = false});
  }

  const Daemon& daemon_;
  const std::map<std::string, std::string> traits_;
};

}  // namespace

std::unique_ptr<Service> make_socket_service(const Daemon& daemon) {
  return std::make_unique<SocketService>(daemon);
}

}  // namespace hq::server
