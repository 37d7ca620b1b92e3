#pragma once

#include <functional>
#include <optional>

#include "actors/tasks/cluster/shuffle_blocks.hpp"

namespace hq {

/// Runs one attempt of a task in a worker. It takes all blocks from `next_block` before it sends any, and
/// sends its report last.
void run_worker_task(RunPlan run, const TaskPlan& task,
                     const std::function<std::optional<std::string>()>& next_block, const SendBlock& send);

}  // namespace hq
