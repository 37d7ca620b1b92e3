#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "hq/type.hpp"

namespace hq {

/// One value of a result. It points into its batch, and is valid while a copy of that lives.
///
/// An `as_` member throws for NULL, and for a type that it does not name.
class Cell {
 public:
  const Type& type() const;
  bool is_null() const;

  bool as_bool() const;
  /// The four integer types; a date as days since 1970; a year-month interval as months.
  int64_t as_int64() const;
  /// Any number. A decimal or a bigint may lose digits.
  double as_double() const;
  /// String, varchar and binary; a char without its trailing spaces.
  std::string_view as_string() const;
  /// A decimal without its point: 1.50 is 150. A day-time interval as nanoseconds. A timestamp as
  /// nanoseconds since 1970 on a clock with no zone, or in UTC if it is one with local time zone.
  __extension__ __int128 as_int128() const;

  /// The number of an array's elements, a map's entries or a struct's fields.
  size_t size() const;
  /// One of those. A map's entry is a struct of key and value. A union has two parts: its tag and its value.
  Cell operator[](size_t index) const;

  /// Any value as Hive prints it, `NULL` and nested ones too, in the session's time zone.
  std::string text() const;
  void append_text(std::string& out) const;
  /// Valid JSON, which Hive's form of nested values is not. Binary is hexadecimal.
  void append_json(std::string& out) const;

 private:
  friend struct Internals;
  Cell(const void* column, size_t row, const void* zone) : column_(column), row_(row), zone_(zone) {}

  const void* column_;
  size_t row_;
  const void* zone_;
};

/// Some rows of a result. Immutable and cheap to copy; it may outlive its statement and its engine.
class RowBatch {
 public:
  /// No rows and no columns.
  RowBatch() = default;

  size_t rows() const;
  size_t columns() const;
  /// Throws for a place outside the batch.
  Cell at(size_t row, size_t column) const;

 private:
  friend struct Internals;
  struct Data;
  std::shared_ptr<const Data> data_;
};

}  // namespace hq
