#pragma once

#include "actors/messages/task_dag.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// Whether a statement's map and reduce tasks go to Spark. It warns where the settings ask for that in vain.
bool runs_on_spark(const TaskDag& dag, const StatementContext& context);

/// The size of all files that a statement's stages scan.
uint64_t input_bytes(const TaskDag& dag);

}  // namespace hq
