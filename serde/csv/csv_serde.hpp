#pragma once

#include <memory>
#include <string_view>

#include "serde/serde.hpp"

namespace hq {

inline constexpr std::string_view csv_serde_class = "org.apache.hadoop.hive.serde2.OpenCSVSerde";

std::unique_ptr<const SerDe> make_csv_serde(const RowFormat& format);

/// Whether this is OpenCSVSerde as Hive has it, whose columns are strings whatever was declared.
bool has_only_strings(const RowFormat& format);

}  // namespace hq
