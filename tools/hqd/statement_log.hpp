#pragma once

#include "hq/engine.hpp"

namespace hq::server {

/// Logs a line as each statement ends.
StatementHooks statement_log();

}  // namespace hq::server
