#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/hqsh/connection.hpp"

namespace hq {

/// The sorted words that begin as `word` does: keywords, functions, databases, tables, the columns of the
/// tables that `statement` names, and after `set` the settings.
std::vector<std::string> complete_word(Connection& session, std::string_view word,
                                       std::string_view statement);

}  // namespace hq
