#include "tools/hqd/service.hpp"

#include "hq/engine.hpp"

namespace hq::server {

SessionOptions Daemon::remote_session(const std::string& user, const std::string& origin) const {
  return {.user = user, .remote = true, .origin = origin};
}

bool Daemon::is_administrator(const std::string& user) const {
  return engine.open_session(remote_session(user, "")).is_administrator();
}

}  // namespace hq::server
