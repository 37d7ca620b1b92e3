#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace hq {

/// A file that is installed in `lib/hq`, or that the build has put beside the program.
std::optional<std::filesystem::path> find_own_file(std::string_view name);

}  // namespace hq
