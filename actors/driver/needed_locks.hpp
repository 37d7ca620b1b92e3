#pragma once

#include <vector>

#include "actors/messages/locks.hpp"

namespace hq {

struct StatementPlan;
struct TaskDag;

/// The locks under which `dag` may run. `analyzed` is its plan before the optimizer, which may have left out
/// a table for what it saw of it.
std::vector<TableLock> needed_locks(const StatementPlan& analyzed, const TaskDag& dag,
                                    const StatementContext& context);

}  // namespace hq
