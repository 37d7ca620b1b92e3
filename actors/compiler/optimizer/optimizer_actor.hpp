#pragma once

#include "actors/messages/actors.hpp"

namespace hq {

OptimizerActor spawn_optimizer(caf::actor_system& system, CatalogActor catalog);

}  // namespace hq
