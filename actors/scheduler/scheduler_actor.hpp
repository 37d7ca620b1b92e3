#pragma once

#include <atomic>

#include "actors/messages/actors.hpp"
#include "actors/messages/task_launcher.hpp"

namespace hq {

/// Statements take turns at `slots` working tasks, and queue for memory. A statement that has only just
/// started need not wait for a long one's turn to end: it may have one slot more. The scheduler keeps
/// `busy_slots` up to date.
SchedulerActor spawn_scheduler(caf::actor_system& system, size_t slots, TaskLauncher launcher,
                               std::shared_ptr<std::atomic<size_t>> busy_slots);

}  // namespace hq
