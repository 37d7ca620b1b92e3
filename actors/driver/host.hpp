#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/settings.hpp"

// What the operating system tells of this process.
namespace hq {

/// The cores that it may run on.
size_t usable_cores();
/// The machine's memory in bytes, or its container's limit if that is lower.
size_t usable_memory();
std::string process_user();
std::optional<std::string> environment_variable(std::string_view name);
/// Those of Java's system properties that scripts use.
Settings::Map system_properties(const std::string& user);
/// Sixteen hexadecimal digits that no other process will choose.
std::string random_name();

}  // namespace hq
