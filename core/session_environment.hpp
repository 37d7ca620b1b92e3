#pragma once

#include "core/settings.hpp"

namespace hq {

/// The environment variables of a session: its own if it has some, else those of the process.
Settings::Map session_environment(const Settings::Map* own);

}  // namespace hq
