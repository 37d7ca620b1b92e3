#pragma once

#include <memory>

#include "serde/serde.hpp"

namespace hq {

/// Hive's RegexSerDe: each column is a group of `input.regex`, which matches whole lines.
std::unique_ptr<const SerDe> make_regex_serde(const RowFormat& format);
/// The one in Hive's `contrib` package, which has only strings and minds no number of groups.
std::unique_ptr<const SerDe> make_contrib_regex_serde(const RowFormat& format);

}  // namespace hq
