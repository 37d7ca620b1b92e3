#pragma once

#include "actors/messages/statement_plan.hpp"
#include "actors/messages/task_dag.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// The stages that run an optimized plan or, for EXPLAIN, one stage that fetches their description.
TaskDag compile_tasks(const StatementPlan& plan, const StatementContext& context);

}  // namespace hq
