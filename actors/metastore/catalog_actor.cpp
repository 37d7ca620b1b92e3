#include "actors/metastore/catalog_actor.hpp"

#include <memory>

#include "actors/metastore/metastore.hpp"

namespace hq {

CatalogActor spawn_catalog(caf::actor_system& system, const std::string& warehouse) {
  // Opened here, so that the caller hears of a failure.
  const auto metastore = std::make_shared<Metastore>(warehouse);
  return system.spawn<caf::detached>([metastore]() -> CatalogActor::behavior_type {
    return {[metastore](const CatalogRequestPtr& request) {
      return reply_with([&] { return std::make_shared<const CatalogReply>(metastore->answer(*request)); });
    }};
  });
}

}  // namespace hq
