#include "actors/tasks/scan/split_columns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "actors/messages/location.hpp"
#include "actors/messages/partition_name.hpp"
#include "actors/messages/row_changes.hpp"
#include "actors/messages/row_format.hpp"
#include "actors/messages/serde_columns.hpp"
#include "core/text_conversion.hpp"
#include "serde/columnar/columnar_serde.hpp"

namespace hq {
namespace {

bool reads_alike(const StorageDescriptor& a, const StorageDescriptor& b) {
  const auto same_column = [](const TableColumn& x, const TableColumn& y) {
    return x.name == y.name && x.type == y.type;
  };
  return &a == &b || (a.format == b.format && std::ranges::equal(a.columns, b.columns, same_column));
}

StorageDescriptor as_read(StorageDescriptor storage, const Table& table) {
  if (is_read_with_table_columns(storage.format)) {
    storage.columns = table.storage.columns;
  }
  return storage;
}

/// As in Hive, the default partition's name is a value like any other: itself in a string, else NULL.
Value partition_key_value(const std::string& text, const Type& type, const Settings& settings) {
  return parse_value(text, type,
                     type.is(TypeKind::timestamp_local) ? TimeZone::of_session(settings) : TimeZone());
}

std::string version_of_file(const TableScan& scan, const Split& split) {
  const std::vector<TableColumn>& keys = scan.table->partition_keys;
  const FileStatus& file = split.range.file;
  return FileVersion{keys.empty() ? "" : partition_name(keys, scan.partitions[split.partition]->values),
                     file.path.substr(storage_of(scan, split.partition).location.size()), file.size,
                     file.modified}
      .text();
}

}  // namespace

const StorageDescriptor& storage_of(const TableScan& scan, size_t partition) {
  return scan.table->partition_keys.empty() ? scan.table->storage : scan.partitions[partition]->storage;
}

bool is_constant_in_file(const ScanColumn& column) {
  return column.source == ColumnSource::partition_key || column.source == ColumnSource::file_name ||
         column.source == ColumnSource::file_version;
}

bool numbers_rows(const TableScan& scan) {
  return std::ranges::count(scan.reads, ColumnSource::row_in_file, &ScanColumn::source) > 0;
}

SplitColumns::SplitColumns(const TableScan& scan, const std::vector<ScanJoinFilter>& join_filters,
                           const StatementContext& context)
    : scan_(scan), join_filters_(join_filters), context_(context), sources_(scan.reads.size()) {}

void SplitColumns::turn_to(const Split& split) {
  for (size_t place = 0; place < sources_.size(); ++place) {
    const ScanColumn& read = scan_.reads[place];
    const Type& type = read.column.type;
    if (read.source == ColumnSource::partition_key) {
      const std::string& text = scan_.partitions[split.partition]->values[read.index];
      sources_[place].constant =
          Vector::constant(type, partition_key_value(text, type, context_.settings), 1);
    } else if (read.source == ColumnSource::file_name) {
      sources_[place].constant = Vector::constant(type, Value(location_uri(split.range.file.path)), 1);
    } else if (read.source == ColumnSource::file_version) {
      sources_[place].constant = Vector::constant(type, Value(version_of_file(scan_, split)), 1);
    }
  }
}

void SplitColumns::open(const Split& split) {
  const StorageDescriptor& own = storage_of(scan_, split.partition);
  const StorageDescriptor& storage = follows_table_schema(*scan_.table, own) ? scan_.table->storage : own;
  if (storage_ == nullptr || !reads_alike(*storage_, storage)) {
    make_reader(as_read(storage, *scan_.table));
    storage_ = &storage;
  }
  reader_->open(split.range);
  rows_read_ = 0;
}

std::optional<size_t> SplitColumns::next() {
  const std::optional<size_t> rows = reader_->next();
  rows_before_ = rows_read_;
  rows_read_ += rows.value_or(0);
  return rows;
}

/// Columns go by position, as in Hive; those that were added after the partition was made are NULL.
void SplitColumns::make_reader(const StorageDescriptor& storage) {
  ReadRequest request;
  ColumnSet unchanged;
  for (size_t place = 0; place < sources_.size(); ++place) {
    const auto& [column, source, index] = scan_.reads[place];
    if (source != ColumnSource::stored) {
      continue;
    }
    if (index >= storage.columns.size()) {
      sources_[place] = {.constant = Vector::constant(column.type, Value(), 1)};
      continue;
    }
    sources_[place] = {.requested = request.columns.size()};
    request.columns.push_back(index);
    request.ids.push_back(column.id);
    const Type& stored = storage.columns[index].type;
    if (stored == column.type) {
      unchanged.insert(column.id);
      continue;
    }
    try {
      sources_[place].conversion = make_column_conversion(stored, column.type, context_);
    } catch (const Error&) {
      throw execution_error(
          fmt::format("Column {} of table {} is {}, but the partition in {} stores it as {}", column.name,
                      scan_.table->qualified_name(), column.type.name(), storage.location, stored.name()));
    }
  }
  // A sample of rows counts them before any filter.
  if (!scan_.sample && !numbers_rows(scan_)) {
    std::ranges::copy_if(scan_.filters, std::back_inserter(request.filters),
                         [&](const ExprPtr& filter) { return reads_only(*filter, unchanged); });
    std::ranges::copy_if(join_filters_, std::back_inserter(request.join_filters),
                         [&](const ScanJoinFilter& filter) { return unchanged.contains(filter.column); });
  }
  reader_.reset();
  serde_ = make_serde(row_format_of(*scan_.table, storage));
  reader_ = serde_->make_reader(request, context_);
}

Vector SplitColumns::read(size_t column, const Selection& rows) {
  const Source& source = sources_[column];
  if (source.requested) {
    Vector stored = reader_->decode(*source.requested, rows);
    return source.conversion ? source.conversion(stored) : std::move(stored);
  }
  if (scan_.reads[column].source == ColumnSource::row_in_file) {
    Vector numbers = Vector::allocate(TypeKind::bigint, rows.size());
    std::ranges::transform(rows, numbers.mutable_values<int64_t>(),
                           [this](uint32_t row) { return static_cast<int64_t>(rows_before_ + row); });
    return numbers;
  }
  return scan_.reads[column].source == ColumnSource::block_offset ? reader_->offsets(rows)
                                                                  : source.constant.repeat(0, rows.size());
}

}  // namespace hq
