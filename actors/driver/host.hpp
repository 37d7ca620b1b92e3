#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/settings.hpp"

// What the operating system tells of this process.
namespace hq {

/// The cores that it may run on.
size_t usable_cores();
/// The machine's memory in bytes, or its container's limit if that is lower.
size_t usable_memory();
/// Those of Java's system properties that scripts use.
Settings::Map system_properties(const std::string& user, const Settings::Map& environment,
                                std::string_view working_directory);
/// Sixteen hexadecimal digits that no other process will choose.
std::string random_name();

}  // namespace hq
