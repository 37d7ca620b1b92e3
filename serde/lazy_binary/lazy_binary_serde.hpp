#pragma once

#include <memory>

#include "serde/serde.hpp"

namespace hq {

/// Hive's LazyBinarySerDe, over the lines of text files.
std::unique_ptr<const SerDe> make_lazy_binary_serde(const RowFormat& format);
/// The same over SequenceFiles.
std::unique_ptr<const SerDe> make_binary_sequence_file_serde(const RowFormat& format);

}  // namespace hq
