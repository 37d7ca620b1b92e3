#include "actors/driver/commands/command.hpp"
#include "actors/driver/host_guard.hpp"
#include "core/words.hpp"

namespace hq {

Lines run_reset(std::string_view arguments, SessionState& session, const StatementContext& /*context*/) {
  const Settings& at_start = session.first_settings;
  std::vector<std::string> names = split_words(arguments);
  const bool to_built_in = std::erase(names, "-d") > 0;
  if (names.empty() && to_built_in) {
    throw parse_error("reset -d needs the name of a setting", {});
  }
  if (names.empty()) {
    session.settings = at_start;
  }
  for (const std::string& name : names) {
    check_setting_change(session, name);
    session.settings.reset(name);
    const bool is_fixed = name == "hive.security.command.whitelist" ||
                          name == "hive.metastore.warehouse.dir" || name == "hive.users.in.admin.role";
    const auto found = at_start.changed().find(name);
    if (found != at_start.changed().end() && (is_fixed || !to_built_in)) {
      session.settings.set(name, found->second);
    }
  }
  return {};
}

}  // namespace hq
