#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "actors/tasks/scan/table_reader.hpp"
#include "serde/column_conversion.hpp"

namespace hq {

/// That of a split's partition, or the table's own if it has no partition keys.
const StorageDescriptor& storage_of(const TableScan& scan, size_t partition);

/// Whether all rows of a file have one value in the column.
bool is_constant_in_file(const ScanColumn& column);

/// Whether the scan says which row of its file each is, and so must see them all, from the file's start.
bool numbers_rows(const TableScan& scan);

/// The columns of a scan, in the table's types, for one batch of a split after the other. A column is named
/// by its place in `TableScan::reads`. The arguments of the constructor outlive it.
class SplitColumns {
 public:
  SplitColumns(const TableScan& scan, const std::vector<ScanJoinFilter>& join_filters,
               const StatementContext& context);

  /// Turns to a split without touching its file yet. Columns that are constant in the file can be read.
  void turn_to(const Split& split);
  void open(const Split& split);
  /// Moves to the next batch, and counts its rows.
  std::optional<size_t> next();
  /// `rows` ascend, and are among those of the call before on the same batch.
  Vector read(size_t column, const Selection& rows);

 private:
  struct Source {
    /// The place in the reader's request; nothing for a column that the files do not store.
    std::optional<size_t> requested;
    /// Empty where the stored type is the table's.
    ColumnConversion conversion;
    /// For a column that the files do not store.
    Vector constant;
  };

  void make_reader(const StorageDescriptor& storage);

  const TableScan& scan_;
  const std::vector<ScanJoinFilter>& join_filters_;
  const StatementContext& context_;
  std::vector<Source> sources_;
  /// What the reader was made for. It serves all partitions with the same columns and format.
  const StorageDescriptor* storage_ = nullptr;
  std::unique_ptr<const SerDe> serde_;
  std::unique_ptr<RecordReader> reader_;
  /// The split's rows before the batch, and up to its end.
  uint64_t rows_before_ = 0;
  uint64_t rows_read_ = 0;
};

}  // namespace hq
