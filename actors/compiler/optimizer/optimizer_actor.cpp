#include "actors/compiler/optimizer/optimizer_actor.hpp"

#include <utility>

#include "actors/compiler/optimizer/optimizer.hpp"
#include "actors/messages/catalog_client.hpp"
#include "actors/messages/spawn_handler.hpp"
#include "serde/remote/stores.hpp"

namespace hq {

OptimizerActor spawn_optimizer(caf::actor_system& system, CatalogActor catalog) {
  return spawn_handler<OptimizerActor>(
      system, [&system, catalog_actor = std::move(catalog)](const StatementPlanPtr& statement,
                                                            const ContextPtr& context) {
        return reply_with([&] {
          const StoreScope scope(context.get());
          Catalog catalog = connect_catalog(system, catalog_actor, context);
          return std::make_shared<const StatementPlan>(optimize(*statement, *context, catalog));
        });
      });
}

}  // namespace hq
