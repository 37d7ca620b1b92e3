#pragma once

#include <memory>

#include "tools/hqd/service.hpp"

namespace hq::server {

/// HiveServer2. Its two transports share the port, since their first bytes tell them apart.
std::unique_ptr<Service> make_hs2_service(const Daemon& daemon);

}  // namespace hq::server
