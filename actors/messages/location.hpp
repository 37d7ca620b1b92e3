#pragma once

#include <string>
#include <string_view>

// Paths of tables, partitions and files. Inside hq they are absolute, with no `.`, `..` or closing slash.
namespace hq {

/// The path that a user's path or `file:` URI names. A relative one starts at `base`, or else at the working
/// directory. Throws a semantic error for an empty path.
std::string resolve_location(std::string_view text, std::string_view base = {});

/// As Hive prints a location: `file:/data/sales`.
std::string location_uri(std::string_view path);

/// Whether `path` is `folder` or lies below it, by their text.
bool is_within(std::string_view path, std::string_view folder);

/// `path` from `folder` on, `.` for the folder itself; a path outside it stays as it is.
std::string relative_location(std::string_view path, std::string_view folder);
/// Undoes `relative_location`.
std::string absolute_location(std::string_view path, std::string_view folder);

/// Where a warehouse keeps all that is not a table's data.
std::string system_folder(std::string_view warehouse);
/// Where a session's temporary tables are.
std::string session_folder(std::string_view warehouse, std::string_view session_id);

}  // namespace hq
