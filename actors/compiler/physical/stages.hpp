#pragma once

#include <span>
#include <vector>

#include "actors/messages/task_dag.hpp"

namespace hq {

/// Groups the operators below `sinks`: those that are connected run in one task.
std::vector<Work> works_of(std::span<const PhysicalPtr> sinks);

/// Puts each reduce work into one stage with the map works that feed only it, and orders the stages.
std::vector<Stage> cut_into_stages(std::span<const PhysicalPtr> sinks,
                                   const std::vector<ExchangePlan>& exchanges);

}  // namespace hq
