#include "core/vector.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/buffer.hpp"
#include "core/storage_dispatch.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

std::shared_ptr<void> zeroed_buffer(size_t bytes) {
  std::shared_ptr<void> buffer = allocate_buffer(bytes);
  std::memset(buffer.get(), 0, bytes);
  return buffer;
}

std::shared_ptr<void> offset_buffer(const std::shared_ptr<void>& buffer, size_t bytes) {
  return buffer ? std::shared_ptr<void>(buffer, static_cast<char*>(buffer.get()) + bytes) : nullptr;
}

/// The slots that the rows of a constant or dictionary vector name.
template <class T>
std::shared_ptr<void> gather(const T* slots, const Vector& vector) {
  const size_t rows = vector.size();
  std::shared_ptr<void> buffer = allocate_buffer(rows * sizeof(T));
  T* __restrict out = static_cast<T*>(buffer.get());
  if (vector.is_constant()) {
    std::fill_n(out, rows, slots[0]);
    return buffer;
  }
  const uint32_t* indices = vector.indices().data();
  for (size_t row = 0; row < rows; ++row) {
    out[row] = slots[indices[row]];
  }
  return buffer;
}

template <class Change>
std::shared_ptr<const std::vector<Vector>> change_each(std::span<const Vector> vectors, Change change) {
  std::vector<Vector> changed;
  for (const Vector& vector : vectors) {
    changed.push_back(change(vector));
  }
  return std::make_shared<const std::vector<Vector>>(std::move(changed));
}

/// The rows of `field` that line up with the rows of its record.
Vector align_field(const Vector& field, const Vector& record) {
  if (record.is_flat()) {
    return field;
  }
  return record.is_constant() ? field.repeat(0, record.size()) : field.select(record.indices());
}

}  // namespace

size_t slot_width(Storage storage) {
  size_t width = 0;
  visit_slot_type(storage, [&](auto slot) { width = sizeof slot; });
  return width;
}

Vector::Vector(Type type, Storage storage, size_t rows)
    : type_(std::move(type)), storage_(storage), size_(rows), slot_count_(rows) {}

Vector Vector::allocate(Type type, size_t rows) {
  const Storage storage = type.storage();
  return allocate(std::move(type), storage, rows);
}

Vector Vector::allocate(Type type, Storage storage, size_t rows) {
  Vector result(std::move(type), storage, rows);
  const size_t bytes = rows * slot_width(storage);
  const bool must_be_valid =
      storage == Storage::string || storage == Storage::list || storage == Storage::byte;
  result.values_ = must_be_valid ? zeroed_buffer(bytes) : allocate_buffer(bytes);
  return result;
}

Vector Vector::list(Type type, size_t rows, Vector elements) {
  Vector result = allocate(std::move(type), Storage::list, rows);
  result.children_ = std::make_shared<const std::vector<Vector>>(1, std::move(elements));
  return result;
}

Vector Vector::record(Type type, size_t rows, std::vector<Vector> fields) {
  Vector result(std::move(type), Storage::record, rows);
  result.children_ = std::make_shared<const std::vector<Vector>>(std::move(fields));
  return result;
}

Vector Vector::constant(const Type& type, const Value& value, size_t rows) {
  VectorBuilder builder(type, 1);
  builder.add_value(value);
  return builder.finish().repeat(0, rows);
}

std::span<const Vector> Vector::children() const {
  return children_ ? std::span<const Vector>(*children_) : std::span<const Vector>();
}

Value Vector::value_at(size_t row) const {
  if (is_null(row)) {
    return {};
  }
  Value::Values parts;
  switch (storage_) {
    case Storage::byte:
      return Value(at<uint8_t>(row) != 0);
    case Storage::int64:
      return type_.is(TypeKind::decimal) ? Value(decimal_at(row)) : Value(at<int64_t>(row));
    case Storage::int128:
      return Value(at<Int128>(row));
    case Storage::float64:
      return Value(at<double>(row));
    case Storage::string:
      return Value(std::string(at<StringRef>(row).view()));
    case Storage::list:
      for (uint32_t i = 0; i < at<ListEntry>(row).length; ++i) {
        parts.push_back(children()[0].value_at(at<ListEntry>(row).offset + i));
      }
      break;
    case Storage::record:
      for (const Vector& field : children()) {
        parts.push_back(field.value_at(slot(row)));
      }
      break;
  }
  return Value(std::move(parts));
}

uint8_t* Vector::mutable_nulls() {
  if (!nulls_) {
    nulls_ = zeroed_buffer(slot_count_);
  }
  return static_cast<uint8_t*>(nulls_.get());
}

void Vector::keep_alive(std::shared_ptr<const void> owner) {
  if (!owner || owner == owner_) {
    return;
  }
  using Both = std::pair<std::shared_ptr<const void>, std::shared_ptr<const void>>;
  owner_ = owner_ ? std::make_shared<const Both>(owner_, std::move(owner)) : std::move(owner);
}

Vector Vector::flatten() const {
  if (is_flat()) {
    return *this;
  }
  Vector result(type_, storage_, size_);
  visit_slot_type(storage_, [&]<class T>(T) { result.values_ = gather(values<T>(), *this); });
  if (nulls_) {
    result.nulls_ = gather(nulls(), *this);
  }
  result.owner_ = owner_;
  result.children_ =
      storage_ == Storage::record
          ? change_each(children(), [&](const Vector& field) { return align_field(field, *this); })
          : children_;
  return result;
}

Vector Vector::widen() const {
  Vector flat = flatten();
  if (storage_ == type_.storage()) {
    return flat;
  }
  Vector wide = allocate(type_, size_);
  if (storage_ == Storage::int64) {
    std::copy_n(flat.values<int64_t>(), size_, wide.mutable_values<Int128>());
  } else {
    std::copy_n(flat.values<Int128>(), size_, wide.mutable_values<int64_t>());
  }
  wide.nulls_ = flat.nulls_;
  return wide;
}

Vector Vector::select(const Selection& rows) const {
  if (is_constant()) {
    return repeat(0, rows.size());
  }
  return with_slots(is_flat() ? rows : indices_.select(rows));
}

Vector Vector::with_slots(Selection slots) const {
  Vector result = *this;
  result.form_ = Form::dictionary;
  result.size_ = slots.size();
  result.indices_ = std::move(slots);
  return result;
}

Vector Vector::slot_range(size_t begin, size_t count) const {
  Vector result(type_, storage_, count);
  result.values_ = offset_buffer(values_, begin * slot_width(storage_));
  result.nulls_ = offset_buffer(nulls_, begin);
  result.owner_ = owner_;
  result.children_ =
      storage_ == Storage::record
          ? change_each(children(), [&](const Vector& field) { return field.slice(begin, count); })
          : children_;
  return result;
}

Vector Vector::slice(size_t begin, size_t count) const {
  if (is_constant()) {
    return repeat(0, count);
  }
  return is_flat() ? slot_range(begin, count) : with_slots(Selection::of({indices_.data() + begin, count}));
}

Vector Vector::repeat(size_t row, size_t count) const {
  Vector result = is_constant() ? *this : slot_range(slot(row), 1);
  result.form_ = Form::constant;
  result.size_ = count;
  return result;
}

Vector Vector::with_type(Type type) const {
  Vector result = *this;
  result.type_ = std::move(type);
  return result;
}

Vector Vector::with_nulls(const uint8_t* nulls) const {
  Vector result = flatten();
  if (nulls == nullptr) {
    return result;
  }
  const std::shared_ptr<void> own = std::exchange(result.nulls_, allocate_buffer(size_));
  const uint8_t* own_nulls = own ? static_cast<const uint8_t*>(own.get()) : nulls;
  std::transform(nulls, nulls + size_, own_nulls, result.mutable_nulls(),
                 [](uint8_t a, uint8_t b) { return a | b; });
  return result;
}

Vector Vector::field(size_t index) const {
  Vector aligned = align_field(children()[index], *this);
  if (!nulls_) {
    return aligned;
  }
  const std::shared_ptr<void> by_row = is_flat() ? nulls_ : gather(nulls(), *this);
  return aligned.with_nulls(static_cast<const uint8_t*>(by_row.get()));
}

}  // namespace hq
