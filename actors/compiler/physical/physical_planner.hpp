#pragma once

#include <vector>

#include "actors/messages/physical_plan.hpp"
#include "actors/messages/statement_plan.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// Operators and the exchanges between them, not yet cut into stages.
struct PhysicalPlan {
  /// The ends of all pipelines but the fetch's.
  std::vector<PhysicalPtr> sinks;
  /// For a query, its ListSink.
  PhysicalPtr fetch;
  std::vector<ExchangePlan> exchanges;
};

/// Chooses how each operator runs, and where rows are shuffled.
PhysicalPlan plan_physically(const StatementPlan& plan, const StatementContext& context);

}  // namespace hq
