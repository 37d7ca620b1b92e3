#include "hq/rows.hpp"

#include <fmt/core.h>

#include <cmath>

#include "actors/driver/internals.hpp"
#include "core/error.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

const Vector& vector_at(const void* column) {
  return *static_cast<const Vector*>(column);
}

const TimeZone& zone_at(const void* zone) {
  return *static_cast<const TimeZone*>(zone);
}

void check_cell(const Cell& cell, bool has_right_type, std::string_view wanted) {
  if (cell.is_null()) {
    throw execution_error(fmt::format("Cannot read NULL as {}", wanted));
  }
  if (!has_right_type) {
    throw execution_error(fmt::format("Cannot read a value of type {} as {}", cell.type().name(), wanted));
  }
}

void append_json_parts(std::string& out, const Cell& cell) {
  const Type& type = cell.type();
  out += type.is(TypeKind::array) ? '[' : '{';
  if (type.is(TypeKind::union_type)) {
    out += fmt::format("\"{}\":", cell[0].as_int64());
    cell[1].append_json(out);
  } else {
    for (size_t i = 0; i < cell.size(); ++i) {
      out += i > 0 ? "," : "";
      if (!type.is(TypeKind::array)) {
        append_json_string(out, type.is(TypeKind::map) ? cell[i][0].text() : type.fields()[i].name);
        out += ':';
      }
      (type.is(TypeKind::map) ? cell[i][1] : cell[i]).append_json(out);
    }
  }
  out += type.is(TypeKind::array) ? ']' : '}';
}

}  // namespace

const Type& Cell::type() const {
  return vector_at(column_).type();
}

bool Cell::is_null() const {
  return vector_at(column_).is_null(row_);
}

bool Cell::as_bool() const {
  check_cell(*this, type().is(TypeKind::boolean), "a boolean");
  return vector_at(column_).at<uint8_t>(row_) != 0;
}

int64_t Cell::as_int64() const {
  check_cell(*this,
             type().is_integral() || type().is(TypeKind::date) || type().is(TypeKind::interval_year_month),
             "an integer");
  return vector_at(column_).at<int64_t>(row_);
}

double Cell::as_double() const {
  check_cell(*this, type().is_numeric(), "a double");
  if (type().is(TypeKind::decimal)) {
    return parse_double(text()).value_or(0);
  }
  return type().is_floating() ? vector_at(column_).at<double>(row_) : static_cast<double>(as_int64());
}

std::string_view Cell::as_string() const {
  check_cell(*this, type().storage() == Storage::string, "a string");
  return vector_at(column_).at<StringRef>(row_).view();
}

Int128 Cell::as_int128() const {
  check_cell(*this, type().is(TypeKind::decimal) || type().storage() == Storage::int128, "a 128-bit integer");
  return vector_at(column_).decimal_at(row_);
}

size_t Cell::size() const {
  check_cell(*this, !type().is_primitive(), "a nested value");
  if (type().storage() == Storage::list) {
    return vector_at(column_).at<ListEntry>(row_).length;
  }
  return type().is(TypeKind::union_type) ? 2 : type().fields().size();
}

Cell Cell::operator[](size_t index) const {
  if (index >= size()) {
    throw execution_error(fmt::format("A value of {} parts has none at index {}", size(), index));
  }
  const Vector& vector = vector_at(column_);
  const std::span<const Vector> children = vector.children();
  if (type().storage() == Storage::list) {
    return {children.data(), vector.at<ListEntry>(row_).offset + index, zone_};
  }
  const size_t slot = vector.slot(row_);
  const bool is_alternative = type().is(TypeKind::union_type) && index == 1;
  return {&children[is_alternative ? children[0].at<int64_t>(slot) + 1 : index], slot, zone_};
}

std::string Cell::text() const {
  std::string out;
  append_text(out);
  return out;
}

void Cell::append_text(std::string& out) const {
  hq::append_text(out, vector_at(column_), row_, zone_at(zone_));
}

void Cell::append_json(std::string& out) const {
  if (is_null()) {
    out += "null";
  } else if (!type().is_primitive()) {
    append_json_parts(out, *this);
  } else if (type().is(TypeKind::binary)) {
    out += '"';
    for (const unsigned char byte : as_string()) {
      out += fmt::format("{:02X}", byte);
    }
    out += '"';
  } else if (type().is_floating() ? std::isfinite(as_double())
                                  : type().is_numeric() || type().is(TypeKind::boolean)) {
    append_text(out);
  } else {
    append_json_string(out, text());
  }
}

size_t RowBatch::rows() const {
  return data_ ? data_->batch.rows : 0;
}

size_t RowBatch::columns() const {
  return data_ ? data_->batch.columns.size() : 0;
}

Cell RowBatch::at(size_t row, size_t column) const {
  if (row >= rows() || column >= columns()) {
    throw execution_error(fmt::format("A batch of {} rows and {} columns has no cell at row {}, column {}",
                                      rows(), columns(), row, column));
  }
  return Internals::cell(data_->batch.columns[column], row, data_->zone);
}

}  // namespace hq
