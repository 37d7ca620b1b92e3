#pragma once

#include <span>
#include <string_view>

#include "actors/compiler/analyzer/analysis.hpp"

namespace hq {

/// Hive compares a bigint with a string as doubles, which cannot tell long ids apart. This warns of such a
/// call, and in strict mode refuses it, and that of a bigint with a double.
void check_comparison(std::string_view function, std::span<const ExprPtr> arguments, SourceRange range,
                      const Environment& environment);

}  // namespace hq
