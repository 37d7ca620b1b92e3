#pragma once

#include <string>
#include <string_view>

namespace hq {

/// As 64 hexadecimal digits.
void append_sha256(std::string& out, std::string_view bytes);

}  // namespace hq
