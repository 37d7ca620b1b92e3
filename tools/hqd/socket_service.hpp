#pragma once

#include <memory>

#include "tools/hqd/service.hpp"

namespace hq::server {

/// Runs the statements of an hqsh of the warehouse's owner, just as that hqsh would by itself.
std::unique_ptr<Service> make_socket_service(const Daemon& daemon);

}  // namespace hq::server
