#pragma once

#include <memory>

#include "serde/serde.hpp"

namespace hq {

/// Hive's ThriftDeserializer: one Thrift struct a record of a SequenceFile. Throws for any other kind of
/// file.
std::unique_ptr<const SerDe> make_thrift_serde(const RowFormat& format);

}  // namespace hq
