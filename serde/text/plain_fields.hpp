#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/type.hpp"
#include "serde/text/separator_search.hpp"

namespace hq {

/// Whether `parse_plain_fields` takes this type: integers, decimals and dates.
bool has_plain_form(const Type& type);

/// Parses, eight bytes at a time, the fields that are written as a program writes them: `-12`, `3.50`,
/// `2024-02-29`. `others` gets the places of all the rest, valid or not, in ascending order; it has room for
/// one a field, and their count is returned. The text is padded as in a `LineBlock`.
size_t parse_plain_fields(const Type& type, const char* text, std::span<const FieldSpan> fields,
                          int64_t* values, uint32_t* others);

}  // namespace hq
