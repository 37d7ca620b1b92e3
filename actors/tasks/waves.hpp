#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "actors/messages/job.hpp"
#include "actors/messages/task_dag.hpp"
#include "actors/tasks/task_environment.hpp"

namespace hq {

/// A part of a stage. Each call, which is quick, gives the tasks that can run now that the earlier ones have
/// ended; none, from then on, when it is done.
using Waves = std::function<std::vector<TaskPtr>()>;

/// A task of one step.
TaskPtr make_task(std::function<void()> body);
/// One such task.
Waves single_task(std::function<void()> body);
/// Likewise, for a task that may wait for other statements.
Waves waiting_task(std::function<void()> body);
Waves one_after_another(std::vector<Waves> parts);
Waves side_by_side(std::vector<Waves> parts);

/// The map or reduce tasks of a work, which outlives them.
Waves work_waves(const Work& work, TaskEnvironment environment);
/// Brings all rows of a shuffle into its final partitions.
Waves partitioning_waves(std::shared_ptr<Exchange> exchange);
/// Builds a map join's table. A conditional exchange that is too large becomes a shuffle instead.
Waves hash_table_waves(std::shared_ptr<Exchange> exchange, ContextPtr context);

}  // namespace hq
