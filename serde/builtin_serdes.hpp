#pragma once

#include <string_view>

namespace hq {

/// Whether hq has a SerDe of its own for this class of Hive's. Any other name means a user's code.
bool is_builtin_serde(std::string_view class_name);

}  // namespace hq
