#include "actors/compiler/optimizer/optimizer_actor.hpp"

#include "actors/compiler/optimizer/optimizer.hpp"

namespace hq {
namespace {

OptimizerActor::behavior_type optimizer_behavior() {
  return {[](const StatementPlanPtr& statement, const ContextPtr& context) {
    return reply_with([&] { return std::make_shared<const StatementPlan>(optimize(*statement, *context)); });
  }};
}

}  // namespace

OptimizerActor spawn_optimizer(caf::actor_system& system) {
  return system.spawn(optimizer_behavior);
}

}  // namespace hq
