#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/plugins/include/hq/plugin.h"
#include "core/settings.hpp"

namespace hq {

/// A shared library of a user's. It stays loaded until the process ends.
struct PluginLibrary {
  std::string path;
  /// Differs between two builds of one path that this process has loaded.
  std::string identity;
  const hq_plugin* entry = nullptr;

  /// Null if it has none of that name.
  const hq_function* function(std::string_view name) const;
  const hq_serde* serde(std::string_view name) const;
};

/// `path` is absolute. Throws for a file that is no plug-in, or one whose declarations are incomplete.
/// Thread-safe.
const PluginLibrary& load_plugin(const std::string& path);

/// Whether a path after JAR names a plug-in rather than Java classes.
bool is_plugin_path(std::string_view path);

/// The setting in which a statement finds the paths of its session's plug-ins, as Hive's do their jars.
inline constexpr const char* added_plugins_setting = "hive.added.jars.path";
/// The latest first.
std::vector<std::string> added_plugins(const Settings& settings);

/// The text of hq/plugin.h.
std::string_view plugin_header();

}  // namespace hq
