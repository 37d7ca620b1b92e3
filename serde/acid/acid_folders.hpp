#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "serde/file_system.hpp"

// Hive keeps each write to a transactional table in a folder of its own, below the table's or a partition's.
// This is about the names of those folders.
namespace hq {

/// `base_W`, `delta_W_W` or `delete_delta_W_W`. A delta may add `_STATEMENT`, and each `_vTRANSACTION`.
struct AcidFolder {
  enum class Kind : uint8_t { base, delta, delete_delta };
  Kind kind = Kind::base;
  std::string path;
  /// The write ids that it covers. For a base, both are its last.
  int64_t first = 0;
  int64_t last = 0;
  /// -1 without one, as after a compaction.
  int64_t statement = -1;
  /// Of the compaction that wrote it.
  int64_t transaction = 0;
};

/// Nothing for any other name.
std::optional<AcidFolder> parse_acid_folder(const std::string& path);

/// Whether some of the entries of a folder are such folders. Unless the table says that it is transactional,
/// they must also have the leading zeros or the marker file that Hive gives them.
bool has_acid_folders(std::span<const FileStatus> entries, bool is_transactional);

/// Refuses to move or add single files where there are such folders. `action` completes "Cannot".
void refuse_acid_folders(const std::string& location, std::string_view action);
Error acid_folders_error(std::string_view location, std::string_view action);

/// The folders that hold the rows, of all that lie in one place: the latest base first, if there is one, and
/// then the deltas after it that no compacted one covers. Throws if their names leave that open.
std::vector<AcidFolder> current_acid_folders(std::vector<AcidFolder> folders,
                                             const std::set<int64_t>& aborted);

Error unreadable_acid_error(std::string_view path, std::string_view reason);

}  // namespace hq
