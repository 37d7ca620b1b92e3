#include "serde/columnar/flat_parquet/plain_values.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/storage_dispatch.hpp"
#include "core/vector_builder.hpp"
#include "serde/columnar/parquet_values.hpp"

namespace hq {
namespace {

constexpr size_t int96_size = 12;

Error short_page() {
  return execution_error("a page has fewer values than it says");
}

template <class T>
T load(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <class T, class Width, class Convert>
Vector fixed_values(const Type& type, Storage storage, PageBytes& page, size_t count, Width width,
                    Convert convert) {
  if (count * width > page.bytes.size()) {
    throw short_page();
  }
  Vector result = Vector::allocate(type, storage, count);
  T* __restrict out = result.mutable_values<T>();
  const char* __restrict in = page.bytes.data();
  for (size_t i = 0; i < count; ++i) {
    out[i] = convert(in + i * width);
  }
  page.bytes.remove_prefix(count * width);
  return result;
}

template <class Stored, class T>
Vector numbers(const Type& type, Storage storage, PageBytes& page, size_t count) {
  // As a type, the width is a constant of the loop, which then vectorizes.
  return fixed_values<T>(type, storage, page, count, std::integral_constant<size_t, sizeof(Stored)>(),
                         [](const char* in) { return load<Stored>(in); });
}

Vector strings(const Type& type, PageBytes& page, size_t count) {
  if (count * sizeof(uint32_t) > page.bytes.size()) {
    throw short_page();
  }
  Vector result = Vector::allocate(type, Storage::string, count);
  StringRef* __restrict out = result.mutable_values<StringRef>();
  const char* in = page.bytes.data();
  const char* end = in + page.bytes.size();
  for (size_t i = 0; i < count; ++i) {
    const auto size = load<uint32_t>(in);
    if (size + sizeof size > static_cast<size_t>(end - in)) {
      throw short_page();
    }
    check_record_bytes(size, "a value");
    out[i] = StringRef::from_padded(in + sizeof size, size);
    in += sizeof size + size;
  }
  page.bytes = {in, static_cast<size_t>(end - in)};
  return result;
}

Vector byte_strings(const FlatColumn& column, PageBytes& page, size_t count) {
  const Type& type = column.field.type;
  const size_t width = column.fixed_size;
  if (type.is(TypeKind::decimal) && column.physical == PhysicalType::fixed_bytes &&
      width <= sizeof(int64_t)) {
    return fixed_values<int64_t>(
        type, Storage::int64, page, count, width, [shift = 64 - 8 * width](const char* in) {
          return static_cast<int64_t>(__builtin_bswap64(load<uint64_t>(in))) >> shift;
        });
  }
  Vector texts =
      column.physical == PhysicalType::bytes
          ? strings(type, page, count)
          : fixed_values<StringRef>(type, Storage::string, page, count, width,
                                    [width](const char* in) { return StringRef::from_padded(in, width); });
  if (!type.is(TypeKind::decimal)) {
    texts.keep_alive(page.owner);
    return texts;
  }
  VectorBuilder decimals(type, count);
  for (const StringRef& text : std::span(texts.values<StringRef>(), count)) {
    const std::optional<Int128> value = decimal_from_bytes(text.view());
    if (!value) {
      throw execution_error("a decimal has more than 38 digits");
    }
    decimals.add_int128(*value);
  }
  return decimals.finish();
}

}  // namespace

Vector read_plain_values(const FlatColumn& column, PageBytes& page, size_t count) {
  const Type& type = column.field.type;
  switch (column.physical) {
    case PhysicalType::int32:
      return numbers<int32_t, int64_t>(type, Storage::int64, page, count);
    case PhysicalType::int64:
      if (type.storage() == Storage::int128 && !type.is(TypeKind::decimal)) {
        return fixed_values<Int128>(type, Storage::int128, page, count, sizeof(int64_t), [&](const char* in) {
          return Int128{load<int64_t>(in)} * column.nanos_per_unit;
        });
      }
      return numbers<int64_t, int64_t>(type, Storage::int64, page, count);
    case PhysicalType::int96:
      return fixed_values<Int128>(type, Storage::int128, page, count, int96_size, nanos_from_int96);
    case PhysicalType::float32:
      return numbers<float, double>(type, Storage::float64, page, count);
    case PhysicalType::float64:
      return numbers<double, double>(type, Storage::float64, page, count);
    case PhysicalType::boolean:
      throw execution_error("a column of booleans has a dictionary");
    default:
      return byte_strings(column, page, count);
  }
}

Vector spread_over_nulls(const Vector& values, std::span<const uint8_t> nulls) {
  Vector result = Vector::allocate(values.type(), values.storage(), nulls.size());
  visit_slot_type(values.storage(), [&]<class T>(T) {
    const T none{};
    const T* in = values.size() == 0 ? &none : values.values<T>();
    const size_t last = std::max<size_t>(values.size(), 1) - 1;
    T* __restrict out = result.mutable_values<T>();
    // A NULL takes the value of a neighbour, which saves a branch.
    for (size_t row = 0, next = 0; row < nulls.size(); ++row) {
      out[row] = in[std::min(next, last)];
      next += 1 - nulls[row];
    }
  });
  result.keep_text_of(values);
  std::ranges::copy(nulls, result.mutable_nulls());
  return result;
}

}  // namespace hq
