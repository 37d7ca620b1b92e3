#include "core/vector_builder.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/buffer.hpp"
#include "core/decimal.hpp"
#include "core/error.hpp"
#include "core/storage_dispatch.hpp"

namespace hq {
namespace {

/// Plans and vectors number rows in 32 bits.
constexpr size_t most_rows = UINT32_MAX - 1;

Storage narrowest_storage(const Type& type) {
  return type.is(TypeKind::decimal) ? Storage::int64 : type.storage();
}

}  // namespace

VectorBuilder::VectorBuilder(Type type, size_t expected_rows)
    : type_(std::move(type)), storage_(narrowest_storage(type_)) {
  if (storage_ == Storage::string) {
    heap_ = std::make_shared<StringHeap>();
  }
  for (const Field& field : type_.fields()) {
    children_.emplace_back(field.type, expected_rows);
  }
  reserve(expected_rows);
}

size_t VectorBuilder::bytes() const {
  size_t total = size_ * (slot_width(storage_) + (nulls_ ? 1 : 0)) + (heap_ ? heap_->bytes() : 0);
  for (const VectorBuilder& child : children_) {
    total += child.bytes();
  }
  return total;
}

void VectorBuilder::grow(size_t rows, Storage storage) {
  if (rows > most_rows) {
    throw execution_error("One task cannot hold more than 4 billion rows or list elements");
  }
  const size_t capacity = rows <= capacity_ ? capacity_ : std::min(std::max(rows, 2 * capacity_), most_rows);
  std::shared_ptr<void> values = allocate_buffer(capacity * slot_width(storage));
  if (storage != storage_) {
    std::copy_n(static_cast<const int64_t*>(values_.get()), size_, static_cast<Int128*>(values.get()));
  } else if (size_ > 0) {
    std::memcpy(values.get(), values_.get(), size_ * slot_width(storage));
  }
  values_ = std::move(values);
  storage_ = storage;
  capacity_ = capacity;
  if (const std::shared_ptr<void> old_nulls = std::exchange(nulls_, nullptr)) {
    std::memcpy(nulls(), old_nulls.get(), size_);
  }
}

uint8_t* VectorBuilder::nulls() {
  if (!nulls_) {
    nulls_ = allocate_buffer(capacity_);
    std::memset(nulls_.get(), 0, capacity_);
  }
  return static_cast<uint8_t*>(nulls_.get());
}

void VectorBuilder::add_null() {
  if (storage_ == Storage::record) {
    for (VectorBuilder& field : children_) {
      field.add_null();
    }
    push_record();
  } else if (storage_ == Storage::list) {
    end_list();
  } else {
    visit_slot_type(storage_, [this](auto zero) { push(zero); });
  }
  nulls()[size_ - 1] = 1;
}

void VectorBuilder::add_int128(Int128 value) {
  if (storage_ == Storage::int64) {
    if (fits_int64(value)) {
      push(static_cast<int64_t>(value));
      return;
    }
    grow(size_ + 1, Storage::int128);
  }
  push(value);
}

void VectorBuilder::add_value(const Value& value) {
  if (value.is_null()) {
    return add_null();
  }
  switch (type_.is(TypeKind::decimal) ? Storage::int128 : storage_) {
    case Storage::byte:
      return add_bool(value.as_bool());
    case Storage::int64:
      return add_int64(value.as_int64());
    case Storage::int128:
      return add_int128(value.as_int128());
    case Storage::float64:
      return add_double(value.as_double());
    case Storage::string:
      return add_string(value.as_string());
    case Storage::list:
      for (const Value& element : value.as_values()) {
        child().add_value(element);
      }
      return end_list();
    case Storage::record:
      for (size_t i = 0; i < children_.size(); ++i) {
        children_[i].add_value(value.as_values().at(i));
      }
      return end_record();
  }
}

void VectorBuilder::end_list() {
  const size_t begin = std::exchange(listed_elements_, child().size());
  push(ListEntry{static_cast<uint32_t>(begin), static_cast<uint32_t>(listed_elements_ - begin)});
}

void VectorBuilder::push_record() {
  reserve(1);
  ++size_;
}

template <class Slots>
void VectorBuilder::append_slots(const Vector& source, size_t count, Slots slot_of) {
  reserve(count);
  const size_t first = size_;
  if (source.storage() != storage_) {
    // A wide decimal meets a narrow one, or the source is a bare NULL.
    const uint8_t* source_nulls = source.nulls();
    for (size_t i = 0; i < count; ++i) {
      const size_t slot = slot_of(i);
      if (source_nulls != nullptr && source_nulls[slot] != 0) {
        add_null();
      } else {
        add_int128(source.storage() == Storage::int64 ? source.values<int64_t>()[slot]
                                                      : source.values<Int128>()[slot]);
      }
    }
    return;
  }
  visit_slot_type(storage_, [&]<class T>(T) {
    T* __restrict out = static_cast<T*>(values_.get()) + first;
    const T* in = source.values<T>();
    for (size_t i = 0; i < count; ++i) {
      out[i] = in[slot_of(i)];
    }
  });
  size_ += count;
  if (const uint8_t* source_nulls = source.nulls()) {
    uint8_t* __restrict out = nulls() + first;
    for (size_t i = 0; i < count; ++i) {
      out[i] = source_nulls[slot_of(i)];
    }
  }
  if (storage_ == Storage::string) {
    // After a sort or a join, the texts lie all over memory.
    constexpr size_t look_ahead = 12;
    const std::span texts(static_cast<StringRef*>(values_.get()) + first, count);
    for (size_t i = 0; i < count; ++i) {
      if (i + look_ahead < count && !texts[i + look_ahead].is_inline()) {
        __builtin_prefetch(texts[i + look_ahead].view().data());
      }
      if (!texts[i].is_inline()) {
        texts[i] = heap_->add(texts[i].view());
      }
    }
  } else if (storage_ == Storage::list) {
    std::vector<uint32_t> elements;
    for (ListEntry& entry : std::span(static_cast<ListEntry*>(values_.get()) + first, count)) {
      const size_t offset = listed_elements_ + elements.size();
      for (uint32_t i = 0; i < entry.length; ++i) {
        elements.push_back(entry.offset + i);
      }
      entry.offset = static_cast<uint32_t>(offset);
    }
    child().append(source.children()[0], elements);
    listed_elements_ = child().size();
  } else if (storage_ == Storage::record) {
    std::vector<uint32_t> slots(count);
    for (size_t i = 0; i < count; ++i) {
      slots[i] = static_cast<uint32_t>(slot_of(i));
    }
    for (size_t i = 0; i < children_.size(); ++i) {
      children_[i].append(source.children()[i], slots);
    }
  }
}

void VectorBuilder::append(const Vector& source) {
  if (source.is_flat()) {
    append_slots(source, source.size(), [](size_t i) { return i; });
  } else if (source.is_constant()) {
    append(source, std::vector<uint32_t>(source.size()));
  } else {
    append(source.slot_range(0, source.slot_count()), {source.indices().data(), source.size()});
  }
}

void VectorBuilder::append(const Vector& source, std::span<const uint32_t> rows) {
  if (source.is_flat()) {
    append_slots(source, rows.size(), [rows = rows.data()](size_t i) { return rows[i]; });
  } else {
    append_slots(source, rows.size(), [&](size_t i) { return source.slot(rows[i]); });
  }
}

void VectorBuilder::append_row(const Vector& source, size_t row) {
  const auto number = static_cast<uint32_t>(row);
  append(source, {&number, 1});
}

Vector VectorBuilder::view() const {
  Vector result(type_, storage_, size_);
  result.values_ = values_;
  result.nulls_ = nulls_;
  result.owner_ = heap_;
  if (!type_.is_primitive()) {
    std::vector<Vector> children;
    for (const VectorBuilder& child : children_) {
      children.push_back(child.view());
    }
    result.children_ = std::make_shared<const std::vector<Vector>>(std::move(children));
  }
  return result;
}

Vector VectorBuilder::finish() {
  Vector result = view();
  // Without the array, every later loop takes its faster path.
  if (nulls_ && std::memchr(nulls_.get(), 1, size_) == nullptr) {
    result.nulls_ = nullptr;
  }
  *this = VectorBuilder(type_);
  return result;
}

}  // namespace hq
