#pragma once

#include <string_view>

#include "core/functions/function.hpp"

namespace hq {

/// A call as plans spell it, or null if it is spelt so already: BETWEEN as two comparisons, IF as CASE, a
/// comparison with operands of one type. `function` is the first name of the function that is called.
ExprPtr expand_shorthand(std::string_view function, const CallSite& site);

}  // namespace hq
