#pragma once

#include "actors/messages/actors.hpp"

namespace hq {

ParserActor spawn_parser(caf::actor_system& system);

}  // namespace hq
