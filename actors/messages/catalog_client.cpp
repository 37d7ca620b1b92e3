#include "actors/messages/catalog_client.hpp"

#include <caf/scoped_actor.hpp>
#include <optional>
#include <utility>

namespace hq {

Catalog connect_catalog(caf::actor_system& system, CatalogActor actor, ContextPtr context) {
  auto channel = [&system, actor = std::move(actor)](CatalogRequestPtr request) {
    // A scoped actor belongs to the thread that made it, and a task may move between threads.
    const caf::scoped_actor self(system, /*hide=*/true);
    CatalogReplyPtr reply;
    std::optional<Error> failure;
    self->request(actor, caf::infinite, std::move(request))
        .receive([&](const CatalogReplyPtr& answer) { reply = answer; },
                 [&](const caf::error& error) { failure = to_error(error); });
    if (failure) {
      throw Error(*failure);
    }
    return reply;
  };
  return {std::move(channel), std::move(context)};
}

}  // namespace hq
