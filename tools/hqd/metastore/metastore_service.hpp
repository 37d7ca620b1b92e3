#pragma once

#include <memory>

#include "tools/hqd/service.hpp"

namespace hq::server {

/// The Hive Metastore's protocol. It has no passwords, so every client may change all definitions.
std::unique_ptr<Service> make_metastore_service(const Daemon& daemon);

}  // namespace hq::server
