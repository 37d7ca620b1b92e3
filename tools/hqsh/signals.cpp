#include "tools/hqsh/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>
#include <optional>

namespace hq {
namespace {

std::atomic<int> received = 0;

// A signal that comes just before a wait, such as libedit's read after it has drawn the prompt, does not end
// that wait. So this timer goes on interrupting until the signal has been acted on.
std::optional<timer_t> reminder;
constexpr timespec reminder_period{.tv_sec = 0, .tv_nsec = 100'000'000};

/// A period of zero stops it.
void remind_every(timespec period) {
  if (reminder) {
    const itimerspec schedule{.it_interval = period, .it_value = period};
    timer_settime(*reminder, 0, &schedule, nullptr);
  }
}

void on_stop(int signal) {
  if (received.exchange(signal) != 0) {
    _exit(exit_status_for(signal));
  }
  remind_every(reminder_period);
}

/// A thread that is late in `on_stop` may start the timer after the signal has been acted on.
void on_reminder(int /*signal*/) {
  if (received == 0) {
    remind_every({});
  }
}

/// Unlike SIG_IGN, a handler is not inherited by the programs that hqsh starts.
void do_nothing(int /*signal*/) {}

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
  handle(SIGALRM, on_reminder);
  if (timer_t timer{}; timer_create(CLOCK_MONOTONIC, nullptr, &timer) == 0) {
    reminder = timer;
  }
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    handle(signal, on_stop);
  }
  // The write itself reports these.
  handle(SIGPIPE, do_nothing);
  handle(SIGXFSZ, do_nothing);
}

int stop_signal() {
  return received;
}

Error stopped_by_signal() {
  return {ErrorKind::cancelled, "The statement was cancelled"};
}

void forget_interrupt() {
  if (received == SIGINT) {
    remind_every({});
    received = 0;
  }
}

}  // namespace hq
