#pragma once

#include "actors/compiler/optimizer/expressions/analysis.hpp"
#include "actors/messages/logical_plan.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// The rows of `plan` that meet `conditions`, with these and the plan's own as far down as they can go.
/// They must be movable, and read only the plan's columns.
PlanPtr push_conditions(const PlanPtr& plan, Conditions conditions, const StatementContext& context);

}  // namespace hq
