#pragma once

#include <string_view>

namespace hq {

/// Runs what follows a `!` on hqsh's own streams, and throws unless it succeeds. As in Hive, no shell reads
/// the text, so a variable's value cannot become a second command.
void run_external_command(std::string_view text);

}  // namespace hq
