#pragma once

#include <chrono>
#include <string>

#include "tools/hqd/web/history.hpp"

namespace hq::server::web {

/// In Prometheus's text format. It names no user, table or statement.
std::string metrics_text(const EngineStatistics& engine, const Durations& durations,
                         std::chrono::system_clock::time_point started);

}  // namespace hq::server::web
