#include "actors/compiler/physical/task_compiler_actor.hpp"

#include "actors/compiler/physical/task_compiler.hpp"

namespace hq {
namespace {

TaskCompilerActor::behavior_type task_compiler() {
  return {[](const StatementPlanPtr& plan, const ContextPtr& context) {
    return reply_with([&] { return std::make_shared<const TaskDag>(compile_tasks(*plan, *context)); });
  }};
}

}  // namespace

TaskCompilerActor spawn_task_compiler(caf::actor_system& system) {
  return system.spawn(task_compiler);
}

}  // namespace hq
