#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/writable.hpp"
#include "serde/hadoop/container.hpp"

// An RCFile is a series of row groups. Each has a key that gives the length of every cell, and then each
// column's cells, compressed on their own.
namespace hq {

/// Reads a column's bytes only when its cells are asked for. Its errors give only the cause.
class RowGroupInput {
 public:
  explicit RowGroupInput(const FileRange& range);

  /// Moves to the next group and returns how many rows it has; nothing at the range's end.
  std::optional<size_t> next_group();
  /// Consecutive cells, which stay until the next group. `first` never goes back. A column that the file
  /// lacks has cells without `data()`.
  void read_cells(size_t column, size_t first, std::span<std::string_view> cells);

  size_t column_count() const { return column_count_; }
  const Codec* codec() const { return input_.header().codec; }
  uint64_t group_start() const { return group_start_; }
  uint64_t group_end() const { return group_end_; }

 private:
  /// The lengths of a column's cells: a length, and perhaps a negative number that says how often it repeats.
  struct Lengths {
    ByteCursor unread;
    uint64_t length = 0;
    uint64_t times = 0;

    void next_run();
  };

  struct Column {
    uint64_t offset = 0;
    uint64_t stored_size = 0;
    uint64_t size = 0;
    Lengths lengths;
    bool is_loaded = false;
    std::string bytes;
    ByteCursor unread;
    size_t next_row = 0;
  };

  void read_key(size_t rows, ByteCursor key);
  void load(Column& column);

  ContainerInput input_;
  size_t column_count_ = 0;
  std::string key_;
  std::vector<Column> columns_;
  uint64_t group_start_ = 0;
  uint64_t group_end_ = 0;
};

class RowGroupOutput {
 public:
  RowGroupOutput(std::unique_ptr<ByteSink> sink, size_t columns, const Codec* codec);

  /// Append a cell to this, and call `end_cell`.
  std::string& bytes(size_t column) { return columns_[column].bytes; }
  void end_cell(size_t column);
  /// Writes the group if it is full.
  void end_row();
  /// Writes the group, and returns the sink.
  ByteSink& flush();

 private:
  struct Column {
    std::string bytes;
    size_t cell_start = 0;
    std::string lengths;
    size_t run_length = 0;
    int64_t run_times = 0;

    void end_run();
  };

  ContainerOutput output_;
  std::vector<Column> columns_;
  size_t rows_ = 0;
  size_t held_bytes_ = 0;
};

}  // namespace hq
