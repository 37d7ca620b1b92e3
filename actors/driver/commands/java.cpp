#include <fmt/core.h>

#include "actors/driver/commands/command.hpp"

// The commands that exist for Hive's Java side.
namespace hq {

/// Hive looks for new jars. hq notices a rebuilt jar or plug-in by itself.
Lines run_reload(std::string_view arguments, SessionState& /*session*/, const StatementContext& /*context*/) {
  if (!arguments.empty()) {
    throw parse_error(fmt::format("Expected FUNCTION or nothing after RELOAD, not '{}'", arguments), {});
  }
  return {};
}

Lines run_crypto(std::string_view /*arguments*/, SessionState& /*session*/,
                 const StatementContext& /*context*/) {
  throw semantic_error("CRYPTO is not supported: it exists only for Hive's own tests of HDFS encryption");
}

}  // namespace hq
