#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace hq::server {

/// From the kernel, and so fit for secrets. At most 256.
std::string random_bytes(size_t count);
std::string hexadecimal(std::string_view bytes);

}  // namespace hq::server
