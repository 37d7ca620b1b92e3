#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "actors/driver/commands/command.hpp"
#include "actors/driver/host_guard.hpp"
#include "core/ascii.hpp"
#include "core/secrets.hpp"
#include "core/session_environment.hpp"
#include "core/words.hpp"

namespace hq {
namespace {

constexpr std::string_view hidden_value = "***";

/// A name with its namespace taken off. A setting has the namespace `hiveconf:` or none.
struct QualifiedName {
  std::string_view space;
  std::string key;
};

QualifiedName qualified(std::string_view name) {
  for (const std::string_view space : {"hivevar:", "hiveconf:", "system:", "env:"}) {
    if (name.starts_with(space)) {
      return {space, std::string(name.substr(space.size()))};
    }
  }
  return {"", std::string(name)};
}

void add_lines(Lines& lines, std::string_view space, const Settings::Map& values) {
  for (const auto& [name, value] : values) {
    lines.push_back(fmt::format("{}{}={}", space, name, is_cluster_secret(name) ? hidden_value : value));
  }
}

Lines list_everything(const SessionState& session, bool with_defaults) {
  Settings::Map settings = session.settings.changed();
  if (with_defaults) {
    for (const SettingDeclaration& declaration : declared_settings()) {
      settings.emplace(declaration.name, declaration.default_value);
    }
  }
  const bool sees_host = is_administrator(session);
  std::erase_if(settings,
                [&](const auto& setting) { return !sees_host && is_secret_setting(setting.first); });
  Lines lines;
  add_lines(lines, "", settings);
  add_lines(lines, "hivevar:", session.variables);
  if (!sees_host) {
    return lines;
  }
  add_lines(lines, "env:", session_environment(session.environment.get()));
  add_lines(lines, "system:", session.properties);
  return lines;
}

std::string show(std::string_view name, const SessionState& session) {
  const bool is_bare = qualified(name).space.empty();
  if (const auto value = session.lookup(fmt::format("{}{}", is_bare ? "hiveconf:" : "", name))) {
    return fmt::format("{}={}", name, is_cluster_secret(qualified(name).key) ? hidden_value : *value);
  }
  if (!is_bare) {
    // Scripts check their parameters this way.
    throw semantic_error(fmt::format("{} is undefined", name));
  }
  if (const auto value = session.lookup(name)) {
    return fmt::format("{}={}", name, *value);
  }
  return fmt::format("{} is undefined", name);
}

/// Hive checks numbers when they are set, but takes any word for a boolean.
bool is_ignored_by_hive(std::string_view name, std::string_view value) {
  const auto declared = declared_settings();
  const auto found = std::ranges::find(declared, name, &SettingDeclaration::name);
  return found != declared.end() && found->type == SettingType::boolean && !name.starts_with("hq.") &&
         !equals_ignoring_case(value, "true") && !equals_ignoring_case(value, "false");
}

void assign(std::string_view name, std::string value, SessionState& session,
            const StatementContext& context) {
  const auto [space, key] = qualified(name);
  if (key.empty()) {
    throw parse_error("set needs a name before the '='", {});
  }
  if (space == "env:") {
    throw semantic_error("Environment variables cannot be set");
  }
  if (space == "hivevar:") {
    session.variables.insert_or_assign(key, std::move(value));
  } else if (space == "system:") {
    require_administrator(session, "set a system property");
    session.properties.insert_or_assign(key, std::move(value));
  } else {
    change_setting(key, std::move(value), session, context);
  }
}

/// A forgotten semicolon makes the next statement part of a value, and so skips it.
void warn_of_swallowed_statement(std::string_view name, std::string_view value,
                                 const StatementContext& context) {
  if (value.find('\n') != std::string_view::npos && name.find('.') != std::string_view::npos) {
    context.warnings.add(
        {.text = fmt::format("The value of {} runs over several lines. Is a semicolon missing?", name)});
  }
}

}  // namespace

void change_setting(const std::string& name, std::string value, SessionState& session,
                    const StatementContext& context) {
  check_setting_change(session, name);
  if (name == run_as_setting) {
    session.role.clear();
  }
  if (name == "hive.security.command.whitelist" || name == "hive.users.in.admin.role") {
    throw semantic_error(
        fmt::format("{} can be set only at start-up, in hive-site.xml or with --hiveconf", name));
  }
  if (name == "hive.metastore.warehouse.dir") {
    context.warnings.add(
        {.text = fmt::format("{} has no effect in a running session: use --warehouse", name)});
    return;
  }
  if (is_ignored_by_hive(name, value)) {
    session.settings.reset(name);
    context.warnings.add({.text = fmt::format("'{}' is neither true nor false, so {} has its default, {}",
                                              value, name, session.settings.text(name))});
    return;
  }
  if (is_cluster_setting(name) && !is_administrator(session)) {
    session.inert_settings.insert(name);
    if (!session.settings.boolean("hq.strict.data")) {
      context.warnings.add({.text = fmt::format("{} has no effect unless an administrator sets it", name)});
    }
  } else {
    session.inert_settings.erase(name);
  }
  set_checked(session.settings, name, std::move(value));
}

Lines run_set(std::string_view arguments, SessionState& session, const StatementContext& context) {
  if (arguments.empty() || arguments == "-v") {
    return list_everything(session, arguments == "-v");
  }
  if (const std::vector<std::string> words = split_words(arguments);
      words.size() == 3 && equals_ignoring_case(words[0], "time") && equals_ignoring_case(words[1], "zone")) {
    change_setting("hive.local.time.zone", words[2], session, context);
    return {};
  }
  const size_t equals = arguments.find('=');
  if (equals == std::string_view::npos) {
    return {show(arguments, session)};
  }
  const std::string_view name = trim(arguments.substr(0, equals));
  const std::string_view value = trim(arguments.substr(equals + 1));
  warn_of_swallowed_statement(name, value, context);
  assign(name, std::string(value), session, context);
  return {};
}

}  // namespace hq
