#pragma once

#include <optional>
#include <string>

#include "tools/hqsh/shell.hpp"

namespace hq {

/// Runs what the user types until they leave.
void run_prompt(Shell& shell, std::optional<std::string> history_file);

}  // namespace hq
