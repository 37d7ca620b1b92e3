#pragma once

#include <array>
#include <vector>

#include "actors/messages/physical_plan.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// A logical join, split into keys and the rest.
struct JoinShape {
  HashJoin join;
  /// By side.
  std::array<std::vector<ExprPtr>, 2> keys;

  /// Which of the logical join's inputs a side is.
  size_t input_of(size_t side) const { return (side == build_side) == join.build_left ? 0 : 1; }
};

JoinShape shape_join(const Plan& plan);

/// Map join, shuffle join, or a choice at run time.
ExchangePlan::Kind choose_join_exchange(const JoinShape& shape, const Plan& build,
                                        const StatementContext& context);

}  // namespace hq
