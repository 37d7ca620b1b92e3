#pragma once

#include "serde/serde.hpp"

namespace hq {

inline constexpr std::string_view avro_serde_class = "org.apache.hadoop.hive.serde2.avro.AvroSerDe";

std::unique_ptr<const SerDe> make_avro_serde(const RowFormat& format);

}  // namespace hq
