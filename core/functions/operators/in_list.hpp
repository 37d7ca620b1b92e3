#pragma once

#include <span>
#include <vector>

#include "core/functions/function.hpp"

namespace hq {

/// When the items of an IN are such a list, its kernel holds them and reads only its first argument.
bool is_constant_list(std::span<const ExprPtr> items);

/// The value and the items of an IN in one type. Casts constants instead of the value where it can.
std::vector<ExprPtr> in_list_operands(const CallSite& site);

}  // namespace hq
