#pragma once

#include "hq/error.hpp"

namespace hq {

/// From now on SIGINT, SIGTERM and SIGHUP ask hqsh to stop in good order, and a second one ends it at once.
/// Until the first is forgotten, waits of the main thread keep ending with EINTR.
void catch_signals();

/// The signal that asked to stop, or 0.
int stop_signal();
/// What to throw once there is one.
Error stopped_by_signal();
/// Forgets a Ctrl+C that has been acted on.
void forget_interrupt();

/// What shells report for a process that a signal ended.
constexpr int exit_status_for(int signal) {
  return 128 + signal;
}

}  // namespace hq
