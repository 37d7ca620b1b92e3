#pragma once

#include <cstdint>
#include <optional>

#include "core/functions/function.hpp"

namespace hq {

enum class Arithmetic : uint8_t { add, subtract, multiply, divide, remainder };

/// For two integers or decimals.
BoundScalar bind_decimal_arithmetic(Arithmetic operation, const CallSite& site);

/// For adding or subtracting dates, timestamps and intervals; nothing if the two types do not go together.
std::optional<BoundScalar> bind_time_arithmetic(Arithmetic operation, const CallSite& site);

}  // namespace hq
