#include "hq/engine.hpp"

#include <atomic>
#include <caf/send.hpp>

#include "actors/compiler/analyzer/analyzer_actor.hpp"
#include "actors/compiler/optimizer/optimizer_actor.hpp"
#include "actors/compiler/physical/task_compiler_actor.hpp"
#include "actors/driver/driver_actor.hpp"
#include "actors/driver/internals.hpp"
#include "actors/driver/own_system.hpp"
#include "actors/driver/parser_actor.hpp"
#include "actors/driver/session_link.hpp"
#include "actors/driver/statement_run.hpp"
#include "actors/messages/catalog_client.hpp"
#include "actors/messages/location.hpp"
#include "actors/metastore/catalog_actor.hpp"
#include "actors/scheduler/scheduler_actor.hpp"
#include "actors/tasks/task_actors.hpp"
#include "hq/actors.hpp"
#include "serde/file_mapping.hpp"

namespace hq {

/// Members are destroyed from the last: the actors end as their handles go, and the system waits for that.
class EngineRuntime {
 public:
  /// With no `host`, it makes an actor system.
  EngineRuntime(caf::actor_system* host, const EngineOptions& options)
      : state(make_engine_state(resolve_location(options.warehouse), options.settings,
                                host != nullptr ? most_slots_in(*host) : SIZE_MAX)),
        own_system(host != nullptr ? nullptr : start_own_system(state->slots)),
        system(host != nullptr ? *host : *own_system),
        registry(std::make_shared<StatementRegistry>(options.hooks)),
        catalog(spawn_catalog(system, state->warehouse)),
        scheduler(spawn_scheduler(system, state->slots, make_task_launcher(system, catalog), busy_slots)) {
    // A handle would keep the actor, and so the system, from ending.
    state->connect_catalog = [&system = system, address = catalog.address()](ContextPtr context) {
      return connect_catalog(system, caf::actor_cast<CatalogActor>(address), std::move(context));
    };
  }
  EngineRuntime(const EngineRuntime&) = delete;
  EngineRuntime& operator=(const EngineRuntime&) = delete;
  ~EngineRuntime() { registry->stop_watching(); }

  /// Each session compiles with actors of its own, so that a huge statement holds up no other.
  PipelineActors spawn_pipeline() const {
    return {.parser = spawn_parser(system),
            .analyzer = spawn_analyzer(system, catalog),
            .optimizer = spawn_optimizer(system, catalog),
            .task_compiler = spawn_task_compiler(system),
            .scheduler = scheduler,
            .catalog = catalog};
  }

  std::shared_ptr<EngineState> state;
  std::shared_ptr<caf::actor_system> own_system;
  caf::actor_system& system;
  std::shared_ptr<StatementRegistry> registry;
  std::shared_ptr<std::atomic<size_t>> busy_slots = std::make_shared<std::atomic<size_t>>(0);
  std::atomic<size_t> sessions = 0;
  CatalogActor catalog;
  SchedulerActor scheduler;
};

namespace {

class DriverLink final : public SessionLink {
 public:
  DriverLink(std::shared_ptr<EngineRuntime> runtime, SessionState state)
      : runtime_(std::move(runtime)),
        state_(std::make_shared<CurrentState>(std::move(state))),
        driver_(spawn_driver(runtime_->system, runtime_->spawn_pipeline(), state_)) {
    ++runtime_->sessions;
  }

  ~DriverLink() override {
    caf::anon_send(driver_, caf::close_atom::value);
    --runtime_->sessions;
  }

  StatementChannelPtr submit(std::string text, StatementOptions options) override {
    const auto run = std::make_shared<StatementRun>(std::move(text), std::move(options), ++statement_count_,
                                                    state_, runtime_->registry);
    caf::anon_send(driver_, run);
    return run->channel();
  }

  std::shared_ptr<const SessionState> state() const override { return state_->get(); }

  Catalog catalog() const override {
    return runtime_->state->connect_catalog(state()->make_context("", ++statement_count_));
  }

 private:
  std::shared_ptr<EngineRuntime> runtime_;
  std::shared_ptr<CurrentState> state_;
  DriverActor driver_;
  /// A change through `catalog` takes locks, as a statement of its own.
  mutable std::atomic<uint64_t> statement_count_ = 0;
};

}  // namespace

Engine::Engine(const EngineOptions& options) : runtime_(std::make_shared<EngineRuntime>(nullptr, options)) {}

Engine make_engine(caf::actor_system& system, const EngineOptions& options) {
  return Internals::engine(std::make_shared<EngineRuntime>(&system, options));
}

Session Engine::open_session(SessionOptions options) const {
  const auto link =
      std::make_shared<DriverLink>(runtime_, make_session_state(runtime_->state, std::move(options)));
  if (const std::string database = link->state()->database; database != "default") {
    link->catalog().database(database);
  }
  return Internals::session(link);
}

std::string Engine::warehouse() const {
  return runtime_->state->warehouse;
}

std::vector<StatementMonitor> Engine::statements() const {
  std::vector<StatementMonitor> monitors;
  for (const StatementChannelPtr& channel : runtime_->registry->statements()) {
    monitors.push_back(Internals::monitor(channel));
  }
  return monitors;
}

EngineStatistics Engine::statistics() const {
  EngineStatistics statistics = runtime_->registry->statistics();
  statistics.sessions = runtime_->sessions;
  statistics.slots = runtime_->state->slots;
  statistics.busy_slots = *runtime_->busy_slots;
  statistics.memory_limit = runtime_->state->memory->limit();
  statistics.memory_used = runtime_->state->memory->used();
  return statistics;
}

std::string_view version() {
  return HQ_VERSION;
}

void allow_mapped_reads() {
  FileMapping::allow();
}

}  // namespace hq
