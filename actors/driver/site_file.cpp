#include "actors/driver/host.hpp"
#include "actors/messages/location.hpp"
#include "core/session_environment.hpp"
#include "core/settings.hpp"
#include "hq/engine.hpp"
#include "parser/variables.hpp"
#include "serde/site_properties.hpp"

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
  return with_references_replaced(read_site_properties(resolve_location(file)));
}

}  // namespace hq
