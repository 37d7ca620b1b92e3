#pragma once

#include <cstdint>
#include <span>

#include "core/vector.hpp"
#include "serde/text/line_index.hpp"

namespace hq {

/// Whether `parse_plain_fields` takes this type: integers, decimals, doubles, dates and timestamps.
bool has_plain_form(const Type& type);

/// Parses, many bytes at a time, the fields that are written as a program writes them: `-12`, `3.50`,
/// `2024-02-29`. `others` gets the places of all the rest, valid or not, in ascending order, and its size is
/// their count. Decimals are narrow. The text is padded as in a `TextWindow`.
Vector parse_plain_fields(const Type& type, const char* text, std::span<const FieldSpan> fields,
                          Selection& others);

}  // namespace hq
