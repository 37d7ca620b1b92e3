#pragma once

#include "actors/messages/statement_plan.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// A plan with the same result that is cheaper to run. Whatever rules `hq.optimizer.disabled` names, it has
/// no correlated join and no DISTINCT aggregate, and every node has its `rows`.
StatementPlan optimize(StatementPlan statement, const StatementContext& context);

}  // namespace hq
