#include "actors/compiler/analyzer/analyzer_actor.hpp"

#include <utility>

#include "actors/compiler/analyzer/analyzer.hpp"
#include "actors/compiler/analyzer/privileges/authorization.hpp"
#include "actors/messages/catalog_client.hpp"
#include "actors/messages/spawn_handler.hpp"
#include "serde/remote/stores.hpp"

namespace hq {

AnalyzerActor spawn_analyzer(caf::actor_system& system, CatalogActor catalog) {
  return spawn_handler<AnalyzerActor>(system, [&system, catalog_actor = std::move(catalog)](
                                                  const SyntaxPtr& statement, const ContextPtr& context) {
    return reply_with([&] {
      const StoreScope scope(context.get());
      Catalog catalog = connect_catalog(system, catalog_actor, context);
      authorize(*statement, catalog);
      auto plan = std::make_shared<const StatementPlan>(analyze(*statement, *context, catalog));
      if (context->remote) {
        // The analysis may have found a table that was not there a moment ago.
        authorize(*statement, catalog);
      }
      return plan;
    });
  });
}

}  // namespace hq
