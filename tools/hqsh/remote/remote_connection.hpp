#pragma once

#include <memory>

#include "tools/hqsh/connection.hpp"
#include "tools/hqsh/remote/daemon_link.hpp"

namespace hq {

/// To a session in hqd. Rows can be had as JSON only if that is asked for here.
std::unique_ptr<Connection> connect_remotely(std::unique_ptr<DaemonLink> link, bool with_json);

}  // namespace hq
