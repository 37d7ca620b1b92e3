#pragma once

#include "actors/messages/catalog.hpp"
#include "actors/messages/statement_plan.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// A plan with the same result that is cheaper to run. Whatever rules `hq.optimizer.disabled` names, it has
/// no correlated join and no DISTINCT aggregate, every scan has its partitions and every node its `rows`.
StatementPlan optimize(StatementPlan statement, const StatementContext& context, Catalog& catalog);

}  // namespace hq
