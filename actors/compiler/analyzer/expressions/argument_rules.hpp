#pragma once

#include <span>
#include <string_view>

#include "core/error.hpp"
#include "core/expr.hpp"

namespace hq {

/// Most of Hive's functions convert an argument to the type that they need. This refuses the arguments that
/// the others do not convert.
void check_argument_types(std::string_view function, std::span<const ExprPtr> arguments, SourceRange range);

}  // namespace hq
