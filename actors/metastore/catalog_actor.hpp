#pragma once

#include <string>

#include "actors/messages/actors.hpp"

namespace hq {

/// Opens the catalog of the warehouse at an absolute path, creating both if need be, and recovers from any
/// interrupted write. Throws if that fails. The actor has its own thread, and ends when the last handle to it
/// is dropped. A process may spawn several for one warehouse.
CatalogActor spawn_catalog(caf::actor_system& system, const std::string& warehouse);

}  // namespace hq
