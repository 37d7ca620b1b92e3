#include "tools/hqd/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <semaphore.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "tools/net/shell_protocol.hpp"

namespace hq::server {
namespace {

sem_t stop_asked;
std::atomic<int> stop_signal = 0;

void on_stop(int signal) {
  if (stop_signal.exchange(signal) != 0) {
    _exit(128 + signal);
  }
  sem_post(&stop_asked);
}

/// Handlers, unlike a mask or SIG_IGN, are not passed on to the programs that statements start.
void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  // What `nohup` has switched off stays off.
  if (signal != SIGHUP || action.sa_handler != SIG_IGN) {
    action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace

void prepare_process() {
  // Were standard error closed, the log would go into whichever file got its number.
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) {
      open("/dev/null", O_RDWR);
    }
  }
  sem_init(&stop_asked, 0, 0);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
    handle(signal, on_stop);
  }
  for (const int signal : {SIGPIPE, SIGXFSZ}) {
    handle(signal, [](int) {});
  }
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

std::string await_stop_signal() {
  while (sem_wait(&stop_asked) != 0) {
  }
  return fmt::format("SIG{}", sigabbrev_np(stop_signal));
}

void notify_supervisor(std::string_view state) {
  const char* variable = std::getenv("NOTIFY_SOCKET");
  const std::string_view name = variable == nullptr ? "" : variable;
  sockaddr_un address{.sun_family = AF_UNIX};
  if (name.empty() || name.size() >= sizeof address.sun_path) {
    return;
  }
  name.copy(address.sun_path, name.size());
  if (name.front() == '@') {
    address.sun_path[0] = '\0';
  }
  const Descriptor sender(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  sendto(sender.get(), state.data(), state.size(), 0, reinterpret_cast<const sockaddr*>(&address),
         static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + name.size()));
}

WarehouseClaim::WarehouseClaim(const std::string& warehouse)
    : folder_(warehouse + "/.hq"),
      lock_(open((folder_ + "/hqd.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  if (!lock_.is_open() || flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) {
    throw std::runtime_error(errno == EWOULDBLOCK
                                 ? fmt::format("Another hqd is serving {}", warehouse)
                                 : fmt::format("Cannot lock {}/hqd.lock: {}", folder_, std::strerror(errno)));
  }
}

WarehouseClaim::~WarehouseClaim() {
  unlink(fmt::format("{}/{}", folder_, wire::socket_name).c_str());
}

Descriptor WarehouseClaim::listen_for_shells() const {
  return net::listen_unix(folder_, wire::socket_name);
}

}  // namespace hq::server
