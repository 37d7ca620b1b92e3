#pragma once

#include "actors/messages/actors.hpp"
#include "actors/messages/catalog.hpp"

namespace hq {

/// The catalog for the session of `context`. Its calls block, which is safe inside another actor's handler
/// because the catalog actor has a thread of its own. It must not outlive `system`.
Catalog connect_catalog(caf::actor_system& system, CatalogActor actor, ContextPtr context);

}  // namespace hq
