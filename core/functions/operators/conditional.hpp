#pragma once

#include "core/functions/function.hpp"

namespace hq {

/// The common type of an argument and of those before it, which is `so_far`. Throws if there is none.
Type require_common_type(const CallSite& site, size_t index, const Type& so_far);

}  // namespace hq
