#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/time_zone.hpp"
#include "core/vector.hpp"

namespace hq {

/// Formats one row of primitive arguments as `java.util.Formatter` does. Throws an execution error where Java
/// would, for a conversion that is unknown, lacks its argument or does not fit its type.
void append_java_format(std::string& out, std::string_view format, std::span<const Vector> arguments,
                        size_t row, const TimeZone& zone);

}  // namespace hq
