#include "tools/hqd/statement_log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/ascii.hpp"
#include "tools/hqd/log.hpp"

namespace hq::server {
namespace {

constexpr size_t longest_logged_text = 2000;

std::string shortened(std::string_view text) {
  if (text.size() <= longest_logged_text) {
    return std::string(text);
  }
  size_t end = longest_logged_text;
  while (end > 0 && (text[end] & 0xC0) == 0x80) {
    --end;
  }
  return fmt::format("{}...", text.substr(0, end));
}

/// A log is read by more people than a session's settings are.
std::string without_secret(std::string text) {
  constexpr std::array<std::string_view, 5> signs = {"password", "secret", "token", "credential",
                                                     "access.key"};
  const size_t equals = text.find('=');
  const std::string start = to_lower(trim(std::string_view(text).substr(0, equals)));
  if (equals != std::string::npos && start.starts_with("set") &&
      std::ranges::any_of(signs,
                          [&](std::string_view sign) { return start.find(sign) != std::string::npos; })) {
    text.replace(equals + 1, std::string::npos, "***");
  }
  return text;
}

std::string outcome_of(StatementState state) {
  if (state == StatementState::succeeded) {
    return "succeeded";
  }
  return state == StatementState::cancelled ? "cancelled" : "failed";
}

void log_statement(const StatementMonitor& statement) {
  const StatementInfo info = statement.info();
  std::vector<LogField> fields = {
      {"id", info.id},
      {"user", info.user},
      {"from", info.origin},
      {"database", info.database},
      {"state", outcome_of(info.state)},
      {"seconds", fmt::format("{:.3f}", std::chrono::duration<double>(info.elapsed).count())},
      {"rows", std::to_string(info.rows)},
      {"text", without_secret(shortened(info.text))},
  };
  if (info.state == StatementState::failed && info.error) {
    fields.emplace_back("error", shortened(failure_line(*info.error)));
  }
  log_event("statement", fields);
}

}  // namespace

StatementHooks statement_log() {
  return {.after = log_statement};
}

}  // namespace hq::server
