#pragma once

#include "actors/messages/logical_plan.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// `value`, which is the result of `call` or else NULL because its group is missing, with the result over no
/// rows in place of that NULL: 0 for `count`.
ExprPtr or_result_of_no_rows(ExprPtr value, const AggregateCall& call, const StatementContext& context);

}  // namespace hq
