#pragma once

#include <memory>

#include "tools/hqd/service.hpp"
#include "tools/hqd/web/history.hpp"

namespace hq::server {

/// The page, /healthz and /metrics. The engine must have been made with the hooks of `history`.
std::unique_ptr<Service> make_web_service(const Daemon& daemon, const web::History& history);

}  // namespace hq::server
