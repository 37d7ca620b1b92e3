#include "actors/driver/engine.hpp"

#include <caf/actor_system_config.hpp>
#include <caf/send.hpp>

#include "actors/compiler/analyzer/analyzer_actor.hpp"
#include "actors/compiler/optimizer/optimizer_actor.hpp"
#include "actors/compiler/physical/task_compiler_actor.hpp"
#include "actors/driver/driver_actor.hpp"
#include "actors/driver/parser_actor.hpp"
#include "actors/driver/session_link.hpp"
#include "actors/messages/catalog_client.hpp"
#include "actors/messages/location.hpp"
#include "actors/metastore/catalog_actor.hpp"
#include "actors/scheduler/scheduler_actor.hpp"
#include "actors/tasks/task_actors.hpp"
#include "core/thread_stacks.hpp"

namespace hq {
namespace {

// Busy tasks must leave threads for the actors that compile, schedule and cancel.
constexpr size_t spare_threads = 2;

struct ActorSystemConfig : caf::actor_system_config {
  explicit ActorSystemConfig(size_t slots) {
    reserve_thread_stacks();
    // Work stealing polls, and so burns CPU while idle.
    set("scheduler.policy", caf::atom("sharing"));
    set("scheduler.max-threads", slots + spare_threads);
    // An actor yields after each message, or a task that steps itself would keep its thread.
    set("scheduler.max-throughput", size_t{1});
    set("logger.file-verbosity", caf::atom("quiet"));
    set("logger.console-verbosity", caf::atom("quiet"));
  }
};

PipelineActors spawn_pipeline(caf::actor_system& system, const CatalogActor& catalog, size_t slots) {
  return {.parser = spawn_parser(system),
          .analyzer = spawn_analyzer(system, catalog),
          .optimizer = spawn_optimizer(system, catalog),
          .task_compiler = spawn_task_compiler(system),
          .scheduler = spawn_scheduler(system, slots, make_task_launcher(system, catalog))};
}

}  // namespace

/// Members are destroyed from the last: the actors end as their handles go, and the system waits for that.
struct Engine::Runtime {
  explicit Runtime(const EngineOptions& options)
      : state(make_engine_state(resolve_location(options.warehouse), options.settings)),
        config(state->slots),
        system(config),
        catalog(spawn_catalog(system, state->warehouse)),
        pipeline(spawn_pipeline(system, catalog, state->slots)) {}

  class Link;

  std::shared_ptr<const EngineState> state;
  ActorSystemConfig config;
  caf::actor_system system;
  CatalogActor catalog;
  PipelineActors pipeline;
};

class Engine::Runtime::Link : public SessionLink {
 public:
  Link(std::shared_ptr<Runtime> runtime, SessionState state)
      : runtime_(std::move(runtime)),
        state_(std::make_shared<CurrentState>(std::move(state))),
        driver_(spawn_driver(runtime_->system, runtime_->pipeline, state_)) {}

  ~Link() override {
    try {
      connect_catalog(runtime_->system, runtime_->catalog, state()->make_context("", 0)).end_session();
    } catch (const Error&) {
      // Nobody is left to tell, and all that stays behind is the files of temporary tables.
    }
  }

  void submit(StatementChannelPtr channel) override { caf::anon_send(driver_, std::move(channel)); }
  std::shared_ptr<const SessionState> state() const final { return state_->get(); }

 private:
  std::shared_ptr<Runtime> runtime_;
  std::shared_ptr<CurrentState> state_;
  DriverActor driver_;
};

Engine::Engine(const EngineOptions& options) : runtime_(std::make_shared<Runtime>(options)) {}

Session Engine::open_session(SessionOptions options) const {
  SessionState state =
      make_session_state(runtime_->state, std::move(options.user), std::move(options.variables));
  return Session(std::make_shared<Runtime::Link>(runtime_, std::move(state)));
}

}  // namespace hq
