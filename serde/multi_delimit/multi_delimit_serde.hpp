#pragma once

#include <memory>

#include "serde/serde.hpp"

namespace hq {

/// Hive's MultiDelimitSerDe: delimited text whose `field.delim` may have several characters.
std::unique_ptr<const SerDe> make_multi_delimit_serde(const RowFormat& format);

}  // namespace hq
