#pragma once

#include <optional>
#include <string>
#include <vector>

#include "actors/messages/table.hpp"
#include "core/expr.hpp"

// Operators that read and write tables. Logical and physical plans both hold them.
namespace hq {

struct RowChanges;

enum class ColumnSource : uint8_t {
  stored,
  partition_key,
  file_name,
  block_offset,
  /// These two say which row an UPDATE, DELETE or MERGE means: see row_changes.hpp.
  file_version,
  row_in_file,
};

struct ScanColumn {
  Column column;
  ColumnSource source = ColumnSource::stored;
  /// Among the table's columns, or among its partition keys.
  size_t index = 0;
};

/// The forms of TABLESAMPLE that choose input. Sampling by a hash is an ordinary filter.
struct Sample {
  enum class Kind : uint8_t { rows, percent, bytes };
  Kind kind = Kind::rows;
  double amount = 0;
};

struct TableScan {
  TablePtr table;
  std::string alias;
  /// What the scan outputs, and what only its filters need.
  std::vector<ScanColumn> reads;
  /// The partitions to read, in the order of their names. Unused for a table without partition keys.
  std::vector<PartitionPtr> partitions;
  /// Deterministic conditions that the scan applies in full.
  std::vector<ExprPtr> filters;
  std::optional<Sample> sample;
  /// The rows before the filters, where the optimizer has estimated them.
  double stored_rows = 0;
};

/// Where written rows go. File sinks fill `staging`, laid out like the table's folder (`k=v/000000_0`, the
/// static keys included); the move task publishes it.
struct Destination {
  enum class Kind : uint8_t {
    table,
    new_table,
    directory,
    /// Files of the table are replaced by edited copies, as `changes` says.
    changed_rows,
    /// Like `table`, for the rows that a MERGE inserts. Without any, it adds no file.
    merged_rows,
    /// All rows and partitions of a materialized view are replaced.
    rebuilt_view,
  };
  Kind kind = Kind::table;
  /// For a directory, a nameless table that gives its location, columns and format.
  TablePtr table;
  /// One a partition key; nothing for a dynamic one.
  std::vector<std::optional<std::string>> partition;
  bool overwrite = false;
  std::string staging;
  std::shared_ptr<const RowChanges> changes;
};

struct FileSink {
  Destination destination;
  /// One a column of the table, of its type. For changed rows, what row_changes.hpp lists.
  std::vector<ExprPtr> values;
  /// One a dynamic partition key, as strings.
  std::vector<ExprPtr> partition_values;
  /// For a table with buckets, each row's bucket as an int. All rows of a bucket reach one task.
  ExprPtr bucket;
};

}  // namespace hq
