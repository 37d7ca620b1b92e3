#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "actors/driver/host.hpp"
#include "actors/messages/location.hpp"
#include "core/ascii.hpp"
#include "core/error.hpp"
#include "core/session_environment.hpp"
#include "core/settings.hpp"
#include "hq/engine.hpp"
#include "parser/variables.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

/// A value may name an environment variable, a system property or another property, in Hive's way or
/// Hadoop's.
Settings::Map with_references_replaced(const Settings::Map& written) {
  const Settings::Map environment = session_environment(nullptr);
  Settings::Map known = system_properties(process_user(), environment, {});
  known.insert(written.begin(), written.end());
  const VariableLookup lookup = [&](std::string_view name) -> std::optional<std::string> {
    if (name.starts_with("env:") || name.starts_with("env.")) {
      const auto variable = environment.find(name.substr(4));
      return variable == environment.end() ? std::nullopt : std::optional(variable->second);
    }
    const auto found = known.find(name.substr(name.find(':') + 1));
    return found == known.end() ? std::nullopt : std::optional(found->second);
  };
  Settings::Map settings;
  for (const auto& [name, value] : written) {
    settings.emplace(name, substitute_variables(value, lookup).text);
  }
  return settings;
}

}  // namespace

Settings::Map read_site_file(const std::string& file) {
  const std::string path = resolve_location(file);
  if (!file_system_for(path).status(path)) {
    return {};
  }
  const std::string text = read_file(path);
  pugi::xml_document document;
  if (const auto parsed = document.load_buffer(text.data(), text.size()); !parsed) {
    const std::string_view before = std::string_view(text).substr(0, parsed.offset);
    throw execution_error(fmt::format("{} is not XML: {} in line {}", path, parsed.description(),
                                      1 + std::ranges::count(before, '\n')));
  }
  const pugi::xml_node configuration = document.child("configuration");
  if (!configuration) {
    throw execution_error(fmt::format("{} has no <configuration> element", path));
  }
  Settings::Map settings;
  for (const pugi::xml_node property : configuration.children("property")) {
    const std::string_view name = trim(property.child_value("name"));
    const std::string_view value = trim(property.child_value("value"));
    // Hadoop takes an empty value for none.
    if (!name.empty() && !value.empty()) {
      settings.insert_or_assign(std::string(name), value);
    }
  }
  return with_references_replaced(settings);
}

}  // namespace hq
