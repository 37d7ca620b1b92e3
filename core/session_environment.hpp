#pragma once

#include "core/settings.hpp"

namespace hq {

/// The environment variables of a session: its own if it has some, else those of the process.
Settings::Map session_environment(const Settings::Map* own);

/// The name of the account that the process runs as.
std::string process_user();

}  // namespace hq
