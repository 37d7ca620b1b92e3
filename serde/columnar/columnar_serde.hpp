#pragma once

#include "serde/serde.hpp"

namespace hq {

std::unique_ptr<const SerDe> make_parquet_serde(const RowFormat& format);
std::unique_ptr<const SerDe> make_orc_serde(const RowFormat& format);

}  // namespace hq
