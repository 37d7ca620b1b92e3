#pragma once

#include <cstdint>
#include <span>

#include "core/type.hpp"
#include "serde/text/line_index.hpp"

namespace hq {

/// Parses four fields at a time, where the processor can: integers and decimals of up to eight characters
/// with no sign and all their fraction digits, and dates. `others` gets the places of the remaining fields in
/// ascending order, and their count is returned. It has room for one a field, and one more.
size_t parse_short_fields(const Type& type, const char* text, std::span<const FieldSpan> fields,
                          int64_t* values, uint32_t* others);

}  // namespace hq
