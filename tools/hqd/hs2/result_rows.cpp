#include "tools/hqd/hs2/result_rows.hpp"

#include <algorithm>
#include <cstdlib>

namespace hq::server {
namespace {

constexpr size_t most_bytes_for_rewinding = size_t{4} << 20;

Datum datum_of(const Cell& cell) {
  if (cell.is_null()) {
    return nullptr;
  }
  if (cell.type().is_integral()) {
    return cell.as_int64();
  }
  switch (cell.type().kind()) {
    case TypeKind::boolean:
      return int64_t{cell.as_bool()};
    case TypeKind::float32:
      // As in Hive, the float 0.1 arrives as the double 0.1.
      return std::strtod(cell.text().c_str(), nullptr);
    case TypeKind::float64:
      return cell.as_double();
    case TypeKind::binary:
      return std::string(cell.as_string());
    default:
      return cell.text();
  }
}

size_t size_of(const Datum& datum) {
  const auto* text = std::get_if<std::string>(&datum);
  return sizeof datum + (text == nullptr ? 0 : text->size());
}

/// Some values of one column.
struct ColumnSlice {
  const std::deque<Datum>& cells;
  size_t first;
  size_t stride;
  size_t rows;

  /// Gives true, for the column's mark in its union.
  template <typename Held, typename WireColumn>
  bool copy_to(WireColumn& column) const {
    column.values.resize(rows);
    column.nulls.assign(rows / 8 + 1, '\0');
    for (size_t row = 0; row < rows; ++row) {
      if (const Held* value = std::get_if<Held>(&cells[first + row * stride])) {
        column.values[row] = static_cast<typename decltype(column.values)::value_type>(*value);
      } else {
        column.nulls[row / 8] |= static_cast<char>(1 << row % 8);
      }
    }
    return true;
  }
};

void fill_column(wire::Column& column, TypeKind kind, const ColumnSlice& slice) {
  switch (kind) {
    case TypeKind::boolean:
      column.__isset.booleans = slice.copy_to<int64_t>(column.booleans);
      break;
    case TypeKind::tinyint:
      column.__isset.bytes = slice.copy_to<int64_t>(column.bytes);
      break;
    case TypeKind::smallint:
      column.__isset.shorts = slice.copy_to<int64_t>(column.shorts);
      break;
    case TypeKind::integer:
      column.__isset.ints = slice.copy_to<int64_t>(column.ints);
      break;
    case TypeKind::bigint:
      column.__isset.longs = slice.copy_to<int64_t>(column.longs);
      break;
    case TypeKind::float32:
    case TypeKind::float64:
      column.__isset.doubles = slice.copy_to<double>(column.doubles);
      break;
    case TypeKind::binary:
      column.__isset.binaries = slice.copy_to<std::string>(column.binaries);
      break;
    default:
      column.__isset.strings = slice.copy_to<std::string>(column.strings);
  }
}

}  // namespace

void ResultRows::push(Datum datum) {
  bytes_ += size_of(datum);
  cells_.push_back(std::move(datum));
}

void ResultRows::add(const RowBatch& batch) {
  for (size_t row = 0; row < batch.rows(); ++row) {
    for (size_t column = 0; column < fields_.size(); ++column) {
      push(datum_of(batch.at(row, column)));
    }
  }
}

void ResultRows::add(std::initializer_list<Datum> row) {
  for (size_t column = 0; column < fields_.size(); ++column) {
    push(column < row.size() ? row.begin()[column] : nullptr);
  }
}

size_t ResultRows::waiting_rows() const {
  return fields_.empty() ? 0 : first_ + cells_.size() / fields_.size() - next_;
}

wire::RowSet ResultRows::take(size_t most) {
  const size_t width = fields_.size();
  const size_t count = std::min(most, waiting_rows());
  wire::RowSet set;
  set.first_row = static_cast<int64_t>(next_);
  set.columns.resize(width);
  for (size_t i = 0; i < width; ++i) {
    fill_column(set.columns[i], fields_[i].type.kind(), {cells_, (next_ - first_) * width + i, width, count});
  }
  next_ += count;
  if (first_ > 0 || bytes_ > most_bytes_for_rewinding) {
    for (size_t i = (next_ - first_) * width; i > 0; --i) {
      bytes_ -= size_of(cells_.front());
      cells_.pop_front();
    }
    first_ = next_;
  }
  return set;
}

bool ResultRows::rewind() {
  if (first_ == 0) {
    next_ = 0;
  }
  return first_ == 0;
}

}  // namespace hq::server
