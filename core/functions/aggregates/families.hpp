#pragma once

#include <memory>

#include "core/functions/registry.hpp"

namespace hq {

// One a file.
void add_count(FunctionRegistry& registry);
void add_sums(FunctionRegistry& registry);
void add_extremes(FunctionRegistry& registry);
void add_moments(FunctionRegistry& registry);
void add_collecting_aggregates(FunctionRegistry& registry);
void add_percentiles(FunctionRegistry& registry);
void add_ngrams(FunctionRegistry& registry);

/// Makes each accumulator from copies of `arguments`.
template <class Kind, class... Arguments>
std::function<std::unique_ptr<Accumulator>()> accumulator_factory(Arguments... arguments) {
  return [=]() -> std::unique_ptr<Accumulator> { return std::make_unique<Kind>(arguments...); };
}

/// Throws unless an argument is something that aggregates read as a number: numeric, text or a timestamp.
void require_summable(const CallSite& call, size_t index);

/// The value of an argument that must be a constant and not NULL.
const Value& constant_argument(const CallSite& call, size_t index);
/// The same for an integer of at least `minimum`.
size_t constant_count(const CallSite& call, size_t index, int64_t minimum);

}  // namespace hq
