#pragma once

#include <memory>

#include "serde/serde.hpp"

namespace hq {

/// One JSON object a line: the JsonSerDe of Hive, of HCatalog or of OpenX, as the class name says.
std::unique_ptr<const SerDe> make_json_serde(const RowFormat& format);

}  // namespace hq
