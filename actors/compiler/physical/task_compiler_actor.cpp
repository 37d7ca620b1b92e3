#include "actors/compiler/physical/task_compiler_actor.hpp"

#include "actors/compiler/physical/task_compiler.hpp"
#include "actors/messages/spawn_handler.hpp"

namespace hq {

TaskCompilerActor spawn_task_compiler(caf::actor_system& system) {
  return spawn_handler<TaskCompilerActor>(
      system, [](const StatementPlanPtr& plan, const ContextPtr& context) {
        return reply_with([&] { return std::make_shared<const TaskDag>(compile_tasks(*plan, *context)); });
      });
}

}  // namespace hq
