#include "actors/driver/commands/command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "actors/driver/host_guard.hpp"
#include "core/ascii.hpp"
#include "core/words.hpp"

namespace hq {
namespace {

struct KnownCommand {
  std::string_view name;
  CommandProcessor* processor;
  /// A second word that makes the statement HiveQL.
  std::string_view unless_followed_by;
};

constexpr std::array<KnownCommand, 9> known_commands = {{
    {"set", run_set, "role"},
    {"reset", run_reset},
    {"dfs", run_dfs},
    {"add", run_add},
    {"list", run_list},
    {"delete", run_delete, "from"},
    {"reload", run_reload, "function"},
    {"compile", run_compile},
    {"crypto", run_crypto},
}};

bool is_hiveql(const KnownCommand& command, std::string_view arguments) {
  const auto [word, rest] = first_word(arguments);
  const std::string second = to_lower(word);
  // `set role = x` assigns, and Hive 4 spells it `reload functions`.
  return !command.unless_followed_by.empty() && !rest.starts_with('=') &&
         (second == command.unless_followed_by || (command.name == "reload" && second == "functions"));
}

bool is_allowed(std::string_view name, const Settings& settings) {
  const std::string whitelist = settings.text("hive.security.command.whitelist");
  return std::ranges::any_of(split(whitelist, ','),
                             [&](std::string_view entry) { return equals_ignoring_case(trim(entry), name); });
}

/// hqsh runs these itself. They arrive here only from other clients.
Lines run_shell_command(std::string_view /*arguments*/, SessionState& /*session*/,
                        const StatementContext& /*context*/) {
  throw unsupported("`!` or `source` anywhere but in hqsh, which runs them on its own machine,");
}

}  // namespace

Lines Command::run(SessionState& session, const StatementContext& context) const {
  // No whitelist names these, whose own refusals say more.
  if (processor != run_crypto && processor != run_shell_command && !is_allowed(name, session.settings)) {
    throw semantic_error(fmt::format(
        "Insufficient privileges to execute {}: hive.security.command.whitelist does not list it", name));
  }
  // A command that is added later is closed until it is named here.
  if (processor != run_set && processor != run_reset && processor != run_list) {
    require_administrator(session, fmt::format("run {}", name));
  }
  return processor(arguments, session, context);
}

std::optional<Command> find_command(std::string_view text) {
  const auto [name, arguments] = first_word(text);
  if (name.starts_with('!') || equals_ignoring_case(name, "source")) {
    return Command{name.starts_with('!') ? "!" : "source", run_shell_command, arguments};
  }
  for (const KnownCommand& command : known_commands) {
    if (equals_ignoring_case(name, command.name) && !is_hiveql(command, arguments)) {
      return Command{command.name, command.processor, arguments};
    }
  }
  return std::nullopt;
}

}  // namespace hq
