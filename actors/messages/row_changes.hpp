#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "actors/messages/table.hpp"
#include "serde/file_system.hpp"

// UPDATE, DELETE and MERGE are queries that say what becomes of which row. Their sink writes an edited copy
// of each file concerned, and the move task puts the copies in the place of the files.
namespace hq {

enum class RowAction : uint8_t {
  /// A row that a MERGE matches and leaves alone. It comes only to be counted.
  keep,
  update,
  remove,
};

/// The places of the sink's values. All rows of a file reach one task, together and in the file's order.
namespace change_column {
/// `ColumnSource::file_version`.
constexpr size_t file = 0;
/// `ColumnSource::row_in_file`: a bigint that counts from 0.
constexpr size_t row = 1;
/// A `RowAction`, as an int.
constexpr size_t action = 2;
/// One for each of `RowChanges::columns`, of its type.
constexpr size_t first_value = 3;
}  // namespace change_column

struct RowChanges {
  /// Those that an update sets, as ascending places among the table's columns.
  std::vector<size_t> columns;
  bool updates = false;
  bool deletes = false;
  /// Whether a row that comes twice is an error. If not, its first change counts.
  bool checks_cardinality = true;
  /// All of the table's, by name.
  std::map<std::string, PartitionPtr> partitions;
};

/// A file of a table as a scan found it.
struct FileVersion {
  /// Empty for a table without partition keys.
  std::string partition;
  /// What follows the location of the table or partition in the file's path.
  std::string rest_of_path;
  uint64_t size = 0;
  int64_t modified = 0;

  /// Short, since each changed row carries it.
  std::string text() const;
  static FileVersion parse(std::string_view text);

  /// The file below `location`. Throws if it has changed or gone.
  FileStatus unchanged_file(const std::string& location) const;
};

/// Beside each copy in the staging folder lies a note of this ending, which holds `FileVersion::text`. A note
/// without a copy stands for a file of which nothing is left.
constexpr std::string_view replacement_note_ending = ".replaces";

}  // namespace hq
