#pragma once

// For a service that has a CAF 0.17 actor system of its own. No other header of hq's includes CAF.

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/allowed_unsafe_message_type.hpp>
#include <caf/atom.hpp>
#include <caf/error.hpp>
#include <caf/typed_actor.hpp>

#include "hq/engine.hpp"

CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hq::RowBatch)

namespace hq {

/// Sets CAF's scheduler up as hq does its own: no polling, one message a turn, and more threads than the
/// engine has slots. It also raises the process's default stack size, which deeply nested statements need.
void configure_for_engine(caf::actor_system_config& config, const EngineOptions& options);

/// An engine whose actors live in `system`. It, its sessions and its statements must be gone before the
/// system's destructor returns, which waits for them. It has fewer slots than the system has threads.
Engine make_engine(caf::actor_system& system, const EngineOptions& options);

/// Answers each `get_atom` with the next rows, with an empty batch once the statement has succeeded, or with
/// an error. No thread waits meanwhile.
using ResultActor = caf::typed_actor<caf::replies_to<caf::get_atom>::with<RowBatch>>;

/// The actor holds the statement, and ends when its last handle is dropped.
ResultActor spawn_result_actor(caf::actor_system& system, Statement statement);

/// The error in an answer of hq's. A failure of CAF's own becomes an internal error.
Error to_error(const caf::error& error);

}  // namespace hq
