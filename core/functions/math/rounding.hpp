#pragma once

#include "core/functions/function.hpp"

namespace hq {

/// `trunc(number[, places])`, which shares its name with a function of dates.
BoundScalar bind_number_truncation(const CallSite& site);

}  // namespace hq
