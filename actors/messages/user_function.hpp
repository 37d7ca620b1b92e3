#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/plugins/plugin_library.hpp"

namespace hq {

/// What CREATE FUNCTION records.
struct UserFunction {
  /// Empty for a temporary function.
  std::string database;
  std::string name;
  /// Its name in the plug-in, or its Java class.
  std::string implementation;
  /// An absolute path. Empty for a Java class.
  std::string plugin;
  /// What a Java class needs beside the resources of the session that calls it, as absolute paths.
  std::vector<std::string> jars;
  std::vector<std::string> files;

  /// `database.name`, or a temporary function's bare name.
  std::string full_name() const { return database.empty() ? name : database + "." + name; }
  /// Loads the plug-in. Throws if that fails, or if it no longer has the function.
  const hq_function& load() const;
};

/// The one that a call of `written` means, or null. A temporary function hides a built-in one, and that hides
/// one of the current `database`.
const UserFunction* find_user_function(std::span<const UserFunction> functions, std::string_view written,
                                       std::string_view database, bool is_builtin);

}  // namespace hq
