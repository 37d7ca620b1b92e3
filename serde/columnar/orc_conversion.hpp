#pragma once

#include "core/functions/function.hpp"

namespace hq {

/// How Hive's ORC reader converts a stored value to its table's type, where that is not a cast; else null.
Kernel orc_conversion_kernel(const Type& from, const Type& to, const StatementContext& context);

}  // namespace hq
