#pragma once

#include "serde/serde.hpp"

namespace hq {

std::unique_ptr<const SerDe> make_parquet_serde(const RowFormat& format);
std::unique_ptr<const SerDe> make_orc_serde(const RowFormat& format);

/// Hive reads ORC files with their table's columns, whichever their partition was made with.
inline bool is_read_with_table_columns(const StorageFormat& format) {
  return format.serde.ends_with(".OrcSerde");
}

}  // namespace hq
