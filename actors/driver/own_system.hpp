#pragma once

#include <cstddef>
#include <memory>

namespace caf {
class actor_system;
}

// How an actor system is fitted to an engine.
namespace hq {

/// Dropping the last pointer waits for the actors to end. On one of the system's own threads, where that
/// would never return, it leaves the waiting to another.
std::shared_ptr<caf::actor_system> start_own_system(size_t slots);

/// How many tasks may work at once in a system that hq has not made.
size_t most_slots_in(const caf::actor_system& system);

}  // namespace hq
