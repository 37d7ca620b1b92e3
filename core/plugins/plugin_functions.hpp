#pragma once

#include <string>
#include <string_view>

#include "core/functions/registry.hpp"
#include "core/plugins/plugin_library.hpp"

// The functions of plug-ins, as the engine's own kinds. Plans name one `function@library`, which means the
// same in every session, and which the registry of built-in functions passes on to here.
namespace hq {

using TypeParser = Type (*)(std::string_view text);

/// Makes a function of `library` known, and returns its name for plans. Throws for types that make no sense.
std::string register_plugin_function(const PluginLibrary& library, const hq_function& function,
                                     TypeParser parse);

/// For other code of users. `name` has an `@`, and means the same function for as long as the process lives.
void add_plugin_function(const std::string& name, FunctionRegistry::Entry entry);

/// Null unless one of those two has made `name` known.
const FunctionRegistry::Entry* find_plugin_function(std::string_view name);

}  // namespace hq
