#pragma once

#include <memory>

#include "actors/driver/session_state.hpp"
#include "actors/messages/actors.hpp"

namespace hq {

class StatementRun;
using StatementRunPtr = std::shared_ptr<StatementRun>;

}  // namespace hq

CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hq::StatementRunPtr)

namespace hq {

/// Runs a session's statements, which answer through their channels.
using DriverActor = caf::typed_actor<caf::reacts_to<StatementRunPtr>,
                                     // From a channel: its reader wants more rows.
                                     caf::reacts_to<NextAtom, StatementRunPtr, FetchActor>,
                                     // From a channel too.
                                     caf::reacts_to<CancelAtom, StatementRunPtr>,
                                     // Ends the session once its statements have stopped.
                                     caf::reacts_to<caf::close_atom>>;

/// The actors that a statement passes, in order, and the catalog that they ask.
struct PipelineActors {
  ParserActor parser;
  AnalyzerActor analyzer;
  OptimizerActor optimizer;
  TaskCompilerActor task_compiler;
  SchedulerActor scheduler;
  CatalogActor catalog;
};

DriverActor spawn_driver(caf::actor_system& system, PipelineActors pipeline,
                         std::shared_ptr<CurrentState> session);

}  // namespace hq
