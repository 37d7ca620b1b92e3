#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "actors/messages/table.hpp"

// A partition's name is also its folder's path under the table's: `year=2024/city=a%2Fb`.
namespace hq {

/// Writes the characters of Hive's own set, the slash among them, as `%XX`. This is not URL encoding.
std::string escape_path_name(std::string_view text);
std::string unescape_path_name(std::string_view text);

/// `key=value`, escaped, so always a single folder. An empty value becomes `default_partition_name`.
std::string partition_folder(std::string_view key, std::string_view value);

/// There may be fewer values than keys, which names a folder above partitions.
std::string partition_name(std::span<const TableColumn> keys, std::span<const std::string> values);

/// The value in a folder's name, or nothing if that is not `key=value`.
std::optional<std::string> partition_folder_value(std::string_view key, std::string_view folder);

}  // namespace hq
