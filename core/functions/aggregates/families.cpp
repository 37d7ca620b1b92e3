#include "core/functions/aggregates/families.hpp"

#include <fmt/core.h>

#include "core/functions/arguments.hpp"

namespace hq {

void add_aggregate_functions(FunctionRegistry& registry) {
  add_count(registry);
  add_sums(registry);
  add_extremes(registry);
  add_moments(registry);
  add_collecting_aggregates(registry);
  add_percentiles(registry);
  add_ngrams(registry);
}

void require_summable(const CallSite& call, size_t index) {
  const Type& type = call.arguments[index]->type;
  if (!type.is_numeric() && !type.is_text() && !type.is(TypeKind::timestamp) && !type.is(TypeKind::null)) {
    throw argument_type_error(call, index, "a number, text or a timestamp");
  }
}

const Value& constant_argument(const CallSite& call, size_t index) {
  const Value& value = require_constant(call, index);
  if (value.is_null()) {
    throw semantic_error(ErrorCode::invalid_argument,
                         fmt::format("Argument {} of {} must not be NULL", index + 1, call.name));
  }
  return value;
}

size_t constant_count(const CallSite& call, size_t index, int64_t minimum) {
  if (!call.arguments[index]->type.is_integral()) {
    throw argument_type_error(call, index, "an integer");
  }
  const int64_t count = constant_argument(call, index).as_int64();
  if (count < minimum || count > INT32_MAX) {
    throw semantic_error(ErrorCode::invalid_argument,
                         fmt::format("Argument {} of {} must be from {} to {}, not {}", index + 1, call.name,
                                     minimum, INT32_MAX, count));
  }
  return static_cast<size_t>(count);
}

}  // namespace hq
