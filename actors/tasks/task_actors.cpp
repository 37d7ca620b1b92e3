#include "actors/tasks/task_actors.hpp"

#include <utility>

#include "actors/messages/catalog_client.hpp"
#include "actors/tasks/local_job.hpp"
#include "actors/tasks/scoped_job.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

TaskActor::behavior_type task_behavior(const std::weak_ptr<Task>& task) {
  return {[task](StepAtom) { return reply_with([&] { return task.lock()->step(); }); }};
}

FetchActor::behavior_type fetch_behavior(const std::shared_ptr<BatchStream>& rows) {
  return {[rows](NextAtom) {
    return reply_with([&] {
      std::optional<Batch> batch = rows->next();
      return batch ? std::make_shared<const Batch>(std::move(*batch)) : nullptr;
    });
  }};
}

}  // namespace

TaskLauncher make_task_launcher(caf::actor_system& system, CatalogActor catalog) {
  return {
      [&system, catalog = std::move(catalog)](TaskDagPtr dag, const ContextPtr& context) {
        const StoreScope scope(context.get());
        const auto connect = [&system, catalog, context] {
          return connect_catalog(system, catalog, context);
        };
        return with_store_scope(make_local_job(std::move(dag), context, connect), context);
      },
      [&system](std::weak_ptr<Task> task, bool has_own_thread) {
        return has_own_thread ? system.spawn<caf::detached>(task_behavior, std::move(task))
                              : system.spawn(task_behavior, std::move(task));
      },
      [&system](std::shared_ptr<BatchStream> rows) { return system.spawn(fetch_behavior, std::move(rows)); },
  };
}

}  // namespace hq
