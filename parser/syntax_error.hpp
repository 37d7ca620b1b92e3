#pragma once

#include <string_view>

#include "core/error.hpp"
#include "parser/automaton.hpp"
#include "parser/parse_run.hpp"

namespace hq::syntax {

/// Explains why `run`, which was made with `text` and `start`, could not go on.
Error syntax_error(const ParseRun& run, std::string_view text, Terminal start);

}  // namespace hq::syntax
