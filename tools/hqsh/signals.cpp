#include "tools/hqsh/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace hq {
namespace {

std::atomic<int> received = 0;

void on_stop(int signal) {
  if (received.exchange(signal) != 0) {
    _exit(exit_status_for(signal));
  }
}

/// Unlike SIG_IGN, a handler is not inherited by the programs that hqsh starts.
void on_failed_write(int /*signal*/) {}

void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  // What `nohup` or `&` has switched off stays off.
  if (action.sa_handler != SIG_IGN) {
    // No SA_RESTART: a wait for input must end.
    action = {};
    action.sa_handler = handler;
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace

void catch_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    handle(signal, on_stop);
  }
  // The write itself reports these.
  handle(SIGPIPE, on_failed_write);
  handle(SIGXFSZ, on_failed_write);
}

int stop_signal() {
  return received;
}

Error stopped_by_signal() {
  return {ErrorKind::cancelled, "The statement was cancelled"};
}

void forget_interrupt() {
  int interrupt = SIGINT;
  received.compare_exchange_strong(interrupt, 0);
}

}  // namespace hq
