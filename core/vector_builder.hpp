#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/string_heap.hpp"
#include "core/vector.hpp"

namespace hq {

/// Builds a flat vector of any type row by row. It copies text and list elements, so what it builds holds
/// on to no read buffer. A wide decimal stays narrow until a value does not fit.
class VectorBuilder {
 public:
  explicit VectorBuilder(Type type, size_t expected_rows = 0);

  const Type& type() const { return type_; }
  size_t size() const { return size_; }
  /// Roughly the memory that the rows take.
  size_t bytes() const;

  void add_null();
  void add_bool(bool value) { push<uint8_t>(value ? 1 : 0); }
  /// Not for decimals.
  void add_int64(int64_t value) { push(value); }
  /// Any decimal, a timestamp or a day-time interval.
  void add_int128(Int128 value);
  void add_double(double value) { push(value); }
  void add_string(std::string_view text) { push(heap_->add(text)); }
  void add_value(const Value& value);

  /// A list's elements or a record's fields.
  VectorBuilder& child(size_t index = 0) { return children_[index]; }
  /// Adds the list of the elements added since the last list.
  void end_list();
  /// Adds the record whose fields have each got one more row.
  void end_record() { push_record(); }

  /// These take a vector of the same type, in any form.
  void append(const Vector& source);
  void append(const Vector& source, std::span<const uint32_t> rows);
  void append_row(const Vector& source, size_t row);

  /// The rows so far. They stay valid and unchanged while more are added.
  Vector view() const;
  /// The rows, leaving the builder empty.
  Vector finish();

 private:
  template <class T>
  void push(const T& value) {
    reserve(1);
    static_cast<T*>(values_.get())[size_++] = value;
  }
  void push_record();
  void reserve(size_t more) {
    if (size_ + more > capacity_) {
      grow(size_ + more, storage_);
    }
  }
  void grow(size_t rows, Storage storage);
  uint8_t* nulls();
  template <class Slots>
  void append_slots(const Vector& source, size_t count, Slots slot_of);

  Type type_;
  Storage storage_;
  size_t size_ = 0;
  size_t capacity_ = 0;
  size_t listed_elements_ = 0;
  std::shared_ptr<void> values_;
  std::shared_ptr<void> nulls_;
  std::shared_ptr<StringHeap> heap_;
  std::vector<VectorBuilder> children_;
};

}  // namespace hq
