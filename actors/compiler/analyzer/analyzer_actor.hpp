#pragma once

#include "actors/messages/actors.hpp"

namespace hq {

AnalyzerActor spawn_analyzer(caf::actor_system& system, CatalogActor catalog);

}  // namespace hq
