#pragma once

#include <memory>

#include "serde/serde.hpp"

namespace hq {

/// Hive's LazySimpleSerDe over SequenceFiles. Unlike in a text file, a row may hold line breaks.
std::unique_ptr<const SerDe> make_delimited_sequence_file_serde(const RowFormat& format);

}  // namespace hq
