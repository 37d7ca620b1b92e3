#pragma once

#include <cstdint>
#include <string>

#include "tools/net/hs2_types.h"

namespace hq::server {

/// The answer to ODBC's SQLGetInfo for one of its numbers. Throws `CallRefusal` for one that has none.
wire::InfoValue server_info(int32_t type, const std::string& user);

}  // namespace hq::server
