#pragma once

#include <utility>

#include "actors/messages/actors.hpp"

namespace hq {

/// An actor that does nothing but pass each message to `handler`.
template <class Actor, class Handler>
Actor spawn_handler(caf::actor_system& system, Handler handler) {
  // As an argument, since CAF 0.17 follows a null pointer when it spawns a function without any.
  return system.spawn([](Handler only) -> typename Actor::behavior_type { return {std::move(only)}; },
                      std::move(handler));
}

}  // namespace hq
