#pragma once

#include "actors/messages/actors.hpp"

namespace hq {

TaskCompilerActor spawn_task_compiler(caf::actor_system& system);

}  // namespace hq
