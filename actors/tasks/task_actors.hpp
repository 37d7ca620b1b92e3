#pragma once

#include "actors/messages/task_launcher.hpp"

namespace hq {

/// Runs tasks as actors of `system`.
TaskLauncher make_task_launcher(caf::actor_system& system, CatalogActor catalog);

}  // namespace hq
