#pragma once

#include <memory>
#include <vector>

#include "actors/messages/task_dag.hpp"
#include "actors/tasks/task_environment.hpp"

namespace hq {

/// Runs the work of the DAG's fetch stage, split after split, as far as rows are asked for.
std::shared_ptr<BatchStream> fetch_rows(TaskDagPtr dag, TaskEnvironment environment);
/// Gives rows that are there already.
std::shared_ptr<BatchStream> fetch_rows(std::vector<Batch> rows);

}  // namespace hq
