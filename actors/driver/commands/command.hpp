#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "actors/driver/session_state.hpp"

// Hive's command processors: statements that are not HiveQL and stop at the driver.
namespace hq {

using Lines = std::vector<std::string>;

/// Takes the text after the command's name, and returns what to print.
using CommandProcessor = Lines(std::string_view arguments, SessionState& session,
                               const StatementContext& context);

CommandProcessor run_set;
CommandProcessor run_reset;
CommandProcessor run_dfs;
CommandProcessor run_add;
CommandProcessor run_list;
CommandProcessor run_delete;
CommandProcessor run_reload;
CommandProcessor run_compile;
CommandProcessor run_crypto;

/// What `set name=value` does for a setting.
void change_setting(const std::string& name, std::string value, SessionState& session,
                    const StatementContext& context);

struct Command {
  std::string_view name;
  CommandProcessor* processor = nullptr;
  std::string_view arguments;

  /// Throws if `hive.security.command.whitelist` leaves the command out.
  Lines run(SessionState& session, const StatementContext& context) const;
};

/// Nothing if `text` is HiveQL. The result points into `text`.
std::optional<Command> find_command(std::string_view text);

}  // namespace hq
