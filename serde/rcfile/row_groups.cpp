#include "serde/rcfile/row_groups.hpp"

#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

constexpr const char* column_count_property = "hive.io.rcfile.column.number";
// As in Hive.
constexpr size_t row_group_bytes = size_t{4} << 20;

Error corrupt_group(std::string_view problem) {
  return execution_error(fmt::format("it is corrupt: a row group {}", problem));
}

uint64_t take_count(ByteCursor& bytes) {
  const int64_t count = bytes.take_vlong();
  if (count < 0 || count > INT32_MAX) {
    throw corrupt_group("has an impossible length");
  }
  return static_cast<uint64_t>(count);
}

}  // namespace

void RowGroupInput::Lengths::next_run() {
  length = take_count(unread);
  times = 1;
  ByteCursor ahead = unread;
  if (const int64_t repeats = ahead.empty() ? -1 : ~ahead.take_vlong(); repeats >= 0) {
    times += static_cast<uint32_t>(repeats);
    unread = ahead;
  }
}

RowGroupInput::RowGroupInput(const FileRange& range) : input_(range, true), group_end_(input_.position()) {
  const Properties& metadata = input_.header().metadata;
  const auto found = metadata.find(column_count_property);
  const int64_t count = found == metadata.end() ? -1 : parse_integer(found->second).value_or(-1);
  if (count < 0 && range.file.size > 0) {
    throw execution_error("its header does not say how many columns it has");
  }
  column_count_ = static_cast<size_t>(count);
}

std::optional<size_t> RowGroupInput::next_group() {
  input_.seek(group_end_);
  if (!input_.next_entry()) {
    return std::nullopt;
  }
  group_start_ = input_.position();
  const uint64_t size = input_.take_size();
  const uint64_t key_size = input_.take_size();
  input_.take_unpacked(input_.take_size(), key_);
  group_end_ = input_.position();
  ByteCursor key(key_);
  const size_t rows = take_count(key);
  read_key(rows, key);
  if (key_size != key_.size() || size != key_size + (group_end_ - input_.position())) {
    throw corrupt_group("is not as long as it says");
  }
  input_.seek(group_end_);
  return rows;
}

void RowGroupInput::read_key(size_t rows, ByteCursor key) {
  columns_.clear();
  uint64_t plain_bytes = 0;
  while (columns_.size() < column_count_) {
    Column& column = columns_.emplace_back();
    column.offset = group_end_;
    column.stored_size = take_count(key);
    column.size = take_count(key);
    column.lengths.unread = ByteCursor(key.take_counted());
    group_end_ += column.stored_size;
    UInt128 cells = 0;
    UInt128 bytes = 0;
    for (Lengths runs = column.lengths; !runs.unread.empty();) {
      runs.next_run();
      cells += runs.times;
      bytes += UInt128{runs.times} * runs.length;
    }
    check_record_bytes(plain_bytes += column.size, "a row group");
    if (cells != rows || bytes != column.size) {
      throw corrupt_group("has cells that do not add up");
    }
  }
  if (!key.empty()) {
    throw corrupt_group("has more columns than the header says");
  }
}

void RowGroupInput::load(Column& column) {
  input_.seek(column.offset);
  if (column.size > 0) {
    input_.take_unpacked(column.stored_size, column.bytes);
  }
  if (column.bytes.size() != column.size) {
    throw corrupt_group("has a column that is not as long as it says");
  }
  column.unread = ByteCursor(column.bytes);
  column.is_loaded = true;
}

void RowGroupInput::read_cells(size_t column, size_t first, std::span<std::string_view> cells) {
  if (column >= columns_.size()) {
    std::ranges::fill(cells, std::string_view());
    return;
  }
  Column& source = columns_[column];
  if (!source.is_loaded) {
    load(source);
  }
  for (; source.next_row < first + cells.size(); ++source.next_row) {
    if (source.lengths.times == 0) {
      source.lengths.next_run();
    }
    --source.lengths.times;
    const std::string_view cell = source.unread.take(source.lengths.length);
    if (source.next_row >= first) {
      cells[source.next_row - first] = cell;
    }
  }
}

RowGroupOutput::RowGroupOutput(std::unique_ptr<ByteSink> sink, size_t columns, const Codec* codec)
    : output_(std::move(sink), {.is_rcfile = true,
                                .codec = codec,
                                .metadata = {{column_count_property, std::to_string(columns)}}}),
      columns_(columns) {}

void RowGroupOutput::Column::end_run() {
  if (run_times > 0) {
    append_vlong(lengths, checked_length(run_length));
  }
  if (run_times > 1) {
    append_vlong(lengths, ~(run_times - 1));
  }
  run_times = 0;
}

void RowGroupOutput::end_cell(size_t column) {
  Column& target = columns_[column];
  const size_t length = target.bytes.size() - std::exchange(target.cell_start, target.bytes.size());
  if (length != target.run_length) {
    target.end_run();
    target.run_length = length;
  }
  ++target.run_times;
  held_bytes_ += length;
}

void RowGroupOutput::end_row() {
  // Counting rows too keeps a group of NULLs in bounds.
  if (held_bytes_ + ++rows_ >= row_group_bytes) {
    flush();
  }
}

ByteSink& RowGroupOutput::flush() {
  ByteSink& sink = output_.sink();
  if (rows_ == 0) {
    return sink;
  }
  checked_length(held_bytes_);
  std::string key;
  append_vlong(key, checked_length(std::exchange(rows_, 0)));
  size_t stored_bytes = 0;
  for (Column& column : columns_) {
    const size_t size = column.bytes.size();
    column.bytes = output_.packed(std::move(column.bytes));
    column.end_run();
    append_vlong(key, checked_length(column.bytes.size()));
    append_vlong(key, checked_length(size));
    append_counted(key, column.lengths);
    stored_bytes += column.bytes.size();
  }
  const std::string stored_key = output_.packed(key);
  std::string start = output_.sync();
  for (const size_t length : {key.size() + stored_bytes, key.size(), stored_key.size()}) {
    append_big_endian(start, checked_length(length), 4);
  }
  sink.write(start + stored_key);
  for (Column& column : columns_) {
    sink.write(std::exchange(column, {}).bytes);
  }
  held_bytes_ = 0;
  return sink;
}

}  // namespace hq
