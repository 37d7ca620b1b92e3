#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/selection.hpp"
#include "core/string_ref.hpp"
#include "core/type.hpp"
#include "core/value.hpp"

namespace hq {

/// One list's rows in the child vector.
struct ListEntry {
  uint32_t offset = 0;
  uint32_t length = 0;
};

enum class Form : uint8_t {
  /// Row i is slot i.
  flat,
  /// Every row is slot 0.
  constant,
  /// Row i is slot `indices()[i]`. Filters and joins make these instead of copying, so there may be far
  /// more slots than rows, and slots that no row names.
  dictionary,
};

/// A column of values: rows that each name a slot. Copies share the slots. The maker of a vector fills it
/// through the `mutable_` members; once handed out it is immutable, and any thread may read it.
///
/// A decimal of more than 18 digits may have `Storage::int64` while its values fit, so ask the vector for its
/// storage, not its type. A NULL slot holds any number, but always a valid string or list entry.
class Vector {
 public:
  Vector() = default;

  /// A flat vector of a primitive type with no NULLs: numbers are uninitialized, strings empty.
  static Vector allocate(Type type, size_t rows);
  /// The same with a chosen storage, for narrow decimals.
  static Vector allocate(Type type, Storage storage, size_t rows);
  /// A flat array or map whose entries, all empty so far, point into `elements`.
  static Vector list(Type type, size_t rows, Vector elements);
  /// A flat struct or union. Slot i is row i of each field.
  static Vector record(Type type, size_t rows, std::vector<Vector> fields);
  /// A decimal that fits 64 bits is held narrow.
  static Vector constant(const Type& type, const Value& value, size_t rows);

  const Type& type() const { return type_; }
  Storage storage() const { return storage_; }
  Form form() const { return form_; }
  bool is_flat() const { return form_ == Form::flat; }
  bool is_constant() const { return form_ == Form::constant; }
  size_t size() const { return size_; }
  size_t slot_count() const { return slot_count_; }
  const Selection& indices() const { return indices_; }

  /// By slot. `T` is what `storage()` names.
  template <class T>
  const T* values() const {
    return static_cast<const T*>(values_.get());
  }
  /// By slot, 1 for NULL and else 0; or no array at all, and then no slot is NULL.
  const uint8_t* nulls() const { return static_cast<const uint8_t*>(nulls_.get()); }
  /// A list's elements or a record's fields, in any form.
  std::span<const Vector> children() const;

  size_t slot(size_t row) const { return form_ == Form::flat ? row : is_constant() ? 0 : indices_[row]; }
  bool is_null(size_t row) const { return nulls_ && nulls()[slot(row)] != 0; }
  template <class T>
  const T& at(size_t row) const {
    return values<T>()[slot(row)];
  }
  /// A decimal's unscaled value, narrow or not.
  Int128 decimal_at(size_t row) const {
    return storage_ == Storage::int64 ? at<int64_t>(row) : at<Int128>(row);
  }
  Value value_at(size_t row) const;

  template <class T>
  T* mutable_values() {
    return static_cast<T*>(values_.get());
  }
  /// Makes the array, all 0, on first use.
  uint8_t* mutable_nulls();
  void set_null(size_t slot) { (nulls_ ? static_cast<uint8_t*>(nulls_.get()) : mutable_nulls())[slot] = 1; }
  /// Ties to this vector whatever its strings point into: a `StringHeap`, a read buffer.
  void keep_alive(std::shared_ptr<const void> owner);
  /// For strings that point into the text of `other`.
  void keep_text_of(const Vector& other) { keep_alive(other.owner_); }

  /// The same rows in flat form. Text and list elements stay shared.
  Vector flatten() const;
  /// Flat, and a decimal in its type's own storage.
  Vector widen() const;
  /// The chosen rows, without copying values.
  Vector select(const Selection& rows) const;
  /// Like `select`, for a caller that has turned rows into slots already.
  Vector with_slots(Selection slots) const;
  /// Consecutive rows, without copying values.
  Vector slice(size_t begin, size_t count) const;
  /// A constant vector that repeats one row.
  Vector repeat(size_t row, size_t count) const;
  /// The same values under another type with the same storage, as int to bigint.
  Vector with_type(Type type) const;
  /// A flat vector that is also NULL where `nulls`, by row, is 1.
  Vector with_nulls(const uint8_t* nulls) const;
  /// One field of a record, by row, NULL where the record is.
  Vector field(size_t index) const;

 private:
  friend class VectorBuilder;

  Vector(Type type, Storage storage, size_t rows);
  Vector slot_range(size_t begin, size_t count) const;

  Type type_;
  Storage storage_ = Storage::byte;
  Form form_ = Form::flat;
  size_t size_ = 0;
  size_t slot_count_ = 0;
  std::shared_ptr<void> values_;
  std::shared_ptr<void> nulls_;
  Selection indices_;
  std::shared_ptr<const std::vector<Vector>> children_;
  std::shared_ptr<const void> owner_;
};

/// The bytes of one slot; a record has none of its own.
size_t slot_width(Storage storage);

}  // namespace hq
