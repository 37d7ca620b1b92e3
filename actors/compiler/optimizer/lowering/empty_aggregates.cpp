#include "actors/compiler/optimizer/lowering/empty_aggregates.hpp"

#include "actors/compiler/optimizer/expressions/rewriting.hpp"
#include "core/functions/registry.hpp"

namespace hq {

ExprPtr or_result_of_no_rows(ExprPtr value, const AggregateCall& call, const StatementContext& context) {
  const AggregateFunction& function = *builtin_functions().aggregate(call.function);
  const auto accumulator = function.bind({call.function, call.arguments, context}).make_accumulator();
  accumulator->resize(1);
  Value empty = accumulator->finish(0, 1).value_at(0);
  if (empty.is_null()) {
    return value;
  }
  // An aggregate that has a value for no rows is never NULL.
  return make_coalesce(std::move(value), make_constant(call.column.type, std::move(empty)), context);
}

}  // namespace hq
