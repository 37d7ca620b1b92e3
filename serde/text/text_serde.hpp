#pragma once

#include <memory>

#include "serde/serde.hpp"

namespace hq {

/// Hive's LazySimpleSerDe over text files.
std::unique_ptr<const SerDe> make_text_serde(const RowFormat& format);

/// The same, but it writes nested values as JSON: what a TRANSFORM program gets.
std::unique_ptr<const SerDe> make_delimited_json_serde(const RowFormat& format);

}  // namespace hq
