#pragma once

#include <memory>

#include "actors/driver/session_state.hpp"
#include "actors/driver/statement_channel.hpp"
#include "actors/messages/actors.hpp"

namespace hq {

class StatementRun;
using StatementRunPtr = std::shared_ptr<StatementRun>;

}  // namespace hq

CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hq::StatementChannelPtr)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hq::StatementRunPtr)

namespace hq {

/// Takes a session's statements, and answers through their channels. It sends the second message to itself,
/// when a reader wants more rows.
using DriverActor = caf::typed_actor<caf::reacts_to<StatementChannelPtr>,
                                     caf::reacts_to<NextAtom, StatementRunPtr, FetchActor>>;

/// The actors that a statement passes, in order.
struct PipelineActors {
  ParserActor parser;
  AnalyzerActor analyzer;
  OptimizerActor optimizer;
  TaskCompilerActor task_compiler;
  SchedulerActor scheduler;
};

DriverActor spawn_driver(caf::actor_system& system, PipelineActors pipeline,
                         std::shared_ptr<CurrentState> session);

}  // namespace hq
