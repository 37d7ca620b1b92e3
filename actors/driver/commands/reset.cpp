#include "actors/driver/commands/command.hpp"
#include "actors/driver/words.hpp"

namespace hq {

Lines run_reset(std::string_view arguments, SessionState& session, const StatementContext& /*context*/) {
  const Settings& at_start = session.engine->settings;
  std::vector<std::string> names = split_words(arguments);
  // Hive's `-d` asks for the built-in default, which would let a session shed its start-up whitelist.
  if (std::erase(names, "-d") > 0) {
    throw unsupported("reset -d");
  }
  if (names.empty()) {
    session.settings = at_start;
  }
  for (const std::string& name : names) {
    session.settings.reset(name);
    if (const auto found = at_start.changed().find(name); found != at_start.changed().end()) {
      session.settings.set(name, found->second);
    }
  }
  return {};
}

}  // namespace hq
