#pragma once

#include <memory>

#include "serde/serde.hpp"

namespace hq {

/// Hive's ColumnarSerDe: an RCFile whose cells are text.
std::unique_ptr<const SerDe> make_text_rcfile_serde(const RowFormat& format);
/// Hive's LazyBinaryColumnarSerDe.
std::unique_ptr<const SerDe> make_binary_rcfile_serde(const RowFormat& format);

}  // namespace hq
