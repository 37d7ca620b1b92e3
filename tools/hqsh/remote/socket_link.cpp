#include <filesystem>

#include "core/session_environment.hpp"
#include "tools/hqsh/remote/daemon_link.hpp"
#include "tools/net/frames.hpp"
#include "tools/net/shell_protocol.hpp"
#include "tools/net/sockets.hpp"
#include "tools/net/thrift_calls.hpp"

namespace hq {
namespace {

// A daemon that is stopped or swamped is as good as none.
constexpr std::chrono::seconds time_for_welcome{10};

class SocketLink : public DaemonLink {
 public:
  explicit SocketLink(std::unique_ptr<net::Connection> connection) : connection_(std::move(connection)) {}

  /// The session's temporary tables and locks are gone by the time hqsh is, as they are without hqd.
  ~SocketLink() override { connection_->finish(time_for_welcome); }

  wire::Reply ask(const wire::Request& request) override { return exchange(request); }

  bool is_welcome(const wire::Hello& hello) {
    connection_->set_timeout(time_for_welcome);
    const bool is_taken = !exchange(hello).__isset.error;
    connection_->set_timeout({});
    return is_taken;
  }

 private:
  wire::Reply exchange(const net::TBase& message) {
    try {
      net::write_frame(*connection_, net::encode_struct(message));
      wire::Reply reply;
      net::decode_struct(net::read_frame(*connection_, INT32_MAX), reply);
      return reply;
    } catch (const std::exception&) {
      connection_->shut_down();
      throw;
    }
  }

  std::unique_ptr<net::Connection> connection_;
};

/// As an engine would name it. Another spelling of the same folder would show in every table's location.
std::string absolute_warehouse(const std::string& path) {
  std::string absolute = std::filesystem::absolute(path).lexically_normal();
  return absolute.substr(0, std::max<size_t>(absolute.find_last_not_of('/') + 1, 1));
}

std::string without_file_scheme(std::string path) {
  for (const std::string_view scheme : {"file://localhost/", "file:///", "file:/"}) {
    if (path.starts_with(scheme)) {
      return path.substr(scheme.size() - 1);
    }
  }
  return path;
}

}  // namespace

std::unique_ptr<DaemonLink> link_by_socket(const std::string& warehouse, const NamedValues& settings,
                                           const NamedValues& variables) {
  const std::string path = without_file_scheme(warehouse);
  auto connection = net::connect_unix(path + "/.hq", wire::socket_name);
  // The environment may hold secrets, which are not for another user's process.
  if (!connection || !net::peer_is_same_user(*connection)) {
    return nullptr;
  }
  try {
    wire::Hello hello;
    hello.traits = wire::process_traits(absolute_warehouse(path));
    hello.settings = {settings.begin(), settings.end()};
    hello.variables = {variables.begin(), variables.end()};
    hello.working_directory = std::filesystem::current_path();
    const NamedValues environment = session_environment(nullptr);
    hello.environment = {environment.begin(), environment.end()};
    auto link = std::make_unique<SocketLink>(std::move(connection));
    return link->is_welcome(hello) ? std::move(link) : nullptr;
  } catch (const std::exception&) {
    // Nothing has been run yet, so hqsh can still do without.
    return nullptr;
  }
}

}  // namespace hq
