#pragma once

#include "actors/messages/actors.hpp"
#include "actors/messages/task_launcher.hpp"

namespace hq {

/// At most `slots` tasks work at a time, and statements take turns at them.
SchedulerActor spawn_scheduler(caf::actor_system& system, size_t slots, TaskLauncher launcher);

}  // namespace hq
