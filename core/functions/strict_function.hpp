#pragma once

#include <functional>
#include <utility>

#include "core/functions/registry.hpp"

namespace hq {

/// Adds a function that chooses its types in `bind`, and gives NULL when any argument is NULL.
inline void add_strict(FunctionRegistry& registry, FunctionInfo info,
                       std::function<BoundScalar(const CallSite&)> bind) {
  info.strict = true;
  registry.add(ScalarFunction{std::move(info), std::move(bind)});
}

}  // namespace hq
