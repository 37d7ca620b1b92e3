#pragma once

// The typed interface of every actor. Only an actor's shell includes this, since CAF is slow to compile.

#include <caf/actor_system.hpp>
#include <caf/allowed_unsafe_message_type.hpp>
#include <caf/atom.hpp>
#include <caf/error.hpp>
#include <caf/result.hpp>
#include <caf/typed_actor.hpp>
#include <caf/typed_event_based_actor.hpp>
#include <functional>
#include <memory>
#include <vector>

#include "actors/messages/outcome.hpp"
#include "core/batch.hpp"
#include "core/error.hpp"
#include "core/statement_context.hpp"

namespace hq {

namespace ast {
struct Statement;
}
struct CatalogRequest;
struct CatalogReply;
struct ParameterValue;
struct StatementPlan;
struct TaskDag;
class Task;

using SyntaxPtr = std::shared_ptr<const ast::Statement>;
using ParametersPtr = std::shared_ptr<const std::vector<ParameterValue>>;
using CatalogRequestPtr = std::shared_ptr<const CatalogRequest>;
using CatalogReplyPtr = std::shared_ptr<const CatalogReply>;
using StatementPlanPtr = std::shared_ptr<const StatementPlan>;
using TaskDagPtr = std::shared_ptr<const TaskDag>;
using ErrorPtr = std::shared_ptr<const Error>;

}  // namespace hq

CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hq::BatchPtr)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hq::CatalogReplyPtr)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hq::CatalogRequestPtr)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hq::ContextPtr)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hq::ErrorPtr)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hq::OutcomePtr)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hq::ParametersPtr)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hq::StatementPlanPtr)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hq::SyntaxPtr)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(hq::TaskDagPtr)

namespace hq {

/// Parses the context's text.
using ParserActor = caf::typed_actor<caf::replies_to<ParametersPtr, ContextPtr>::with<SyntaxPtr>>;

/// Resolves names and types.
using AnalyzerActor = caf::typed_actor<caf::replies_to<SyntaxPtr, ContextPtr>::with<StatementPlanPtr>>;

/// Rewrites a plan into a cheaper one with the same result.
using OptimizerActor =
    caf::typed_actor<caf::replies_to<StatementPlanPtr, ContextPtr>::with<StatementPlanPtr>>;

/// Cuts a plan into stages.
using TaskCompilerActor = caf::typed_actor<caf::replies_to<StatementPlanPtr, ContextPtr>::with<TaskDagPtr>>;

/// Reads or changes the catalog, one transaction a request.
using CatalogActor = caf::typed_actor<caf::replies_to<CatalogRequestPtr>::with<CatalogReplyPtr>>;

using NextAtom = caf::atom_constant<caf::atom("next")>;

/// Gives the next rows of a result, maybe none, and a null pointer after the last. It works only when asked,
/// and ends when the last handle to it is dropped.
using FetchActor = caf::typed_actor<caf::replies_to<NextAtom>::with<BatchPtr>>;

using CancelAtom = caf::atom_constant<caf::atom("cancel")>;

/// Runs every stage, and answers once all tasks have ended, after a failure too. The fetch actor is null when
/// the statement returns no rows. A statement is cancelled through its context; the second message only
/// says that one has been, in case it is queued.
using SchedulerActor = caf::typed_actor<caf::replies_to<TaskDagPtr, ContextPtr>::with<OutcomePtr, FetchActor>,
                                        caf::reacts_to<CancelAtom>>;

using StepAtom = caf::atom_constant<caf::atom("step")>;

/// A map, reduce, move or DDL task. It does a slice of its work, and says whether more is left.
using TaskActor = caf::typed_actor<caf::replies_to<StepAtom>::with<bool>>;

caf::error as_reply(const Error& error);
/// The exception being handled, as a reply.
caf::error current_error();
/// What `current_error` wrapped. A failure of CAF's own becomes an internal error.
Error to_error(const caf::error& error);

/// Runs a handler's body. An exception must not leave a handler: it would kill the actor.
template <class Body>
auto reply_with(Body&& body) -> caf::result<decltype(body())> {
  try {
    return body();
  } catch (...) {
    return current_error();
  }
}

}  // namespace hq
