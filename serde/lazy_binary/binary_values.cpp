#include "serde/lazy_binary/binary_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/calendar.hpp"
#include "core/error.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

constexpr size_t length_bytes = 4;

/// The bytes of a type that always has as many; else 0.
size_t fixed_size(TypeKind kind) {
  switch (kind) {
    case TypeKind::boolean:
    case TypeKind::tinyint:
      return 1;
    case TypeKind::smallint:
      return 2;
    case TypeKind::float32:
      return 4;
    case TypeKind::float64:
      return 8;
    default:
      return 0;
  }
}

/// Of a char.
size_t padding_of(const Vector& values, size_t row) {
  const auto length = static_cast<size_t>(values.type().is(TypeKind::character) ? values.type().length() : 0);
  return length == 0 ? 0 : length - std::min(length, character_count(values.at<StringRef>(row).view()));
}

void append_with_length(std::string& out, const Vector& values, size_t row) {
  if (values.is_null(row)) {
    return;
  }
  if (values.type().is_primitive()) {
    if (values.storage() == Storage::string) {
      append_vlong(out, static_cast<int64_t>(values.at<StringRef>(row).size() + padding_of(values, row)));
    }
    append_binary_body(out, values, row);
    return;
  }
  const size_t start = out.size();
  out.append(length_bytes, 0);
  append_binary_body(out, values, row);
  std::string length;
  append_big_endian(length, out.size() - start - length_bytes, length_bytes);
  out.replace(start, length_bytes, length);
}

/// The count, a bit for each part that is not NULL, and those parts. A map's parts are its keys and values.
void append_binary_list(std::string& out, const Vector& lists, size_t row) {
  const ListEntry list = lists.at<ListEntry>(row);
  const bool is_map = lists.type().is(TypeKind::map);
  const Vector& elements = lists.children()[0];
  const std::span<const Vector> parts = is_map ? elements.children() : lists.children();
  append_vlong(out, list.length);
  size_t bit = 8 * out.size();
  out.append(((list.length * parts.size()) + 7) / 8, 0);
  for (size_t element = list.offset; element < list.offset + list.length; ++element) {
    const size_t place = is_map ? elements.slot(element) : element;
    for (const Vector& part : parts) {
      out[bit / 8] = static_cast<char>(out[bit / 8] | (part.is_null(place) ? 0 : 1 << (bit % 8)));
      ++bit;
      append_with_length(out, part, place);
    }
  }
}

void append_binary_decimal(std::string& out, Decimal value) {
  const size_t size = big_integer_size(value.unscaled);
  append_vlong(out, value.scale);
  append_vlong(out, static_cast<int64_t>(size));
  append_big_endian(out, value.unscaled, size);
}

/// Nothing if it does not fit the type.
std::optional<Int128> take_binary_decimal(ByteCursor& bytes, const Type& type) {
  const int64_t scale = bytes.take_vlong();
  const std::string_view digits = bytes.take_counted();
  if (digits.empty() || digits.size() > sizeof(Int128) || scale < 0 || scale > Type::max_precision) {
    throw execution_error("a decimal is out of range");
  }
  Int128 unscaled = ByteCursor(digits).take_big_endian(1);
  for (const char byte : digits.substr(1)) {
    unscaled = unscaled << 8 | static_cast<uint8_t>(byte);
  }
  return fits_precision(unscaled, Type::max_precision)
             ? fit_decimal({unscaled, static_cast<int>(scale)}, type)
             : std::nullopt;
}

std::string_view take_binary_body(ByteCursor& bytes, const Type& type) {
  if (!type.is_primitive()) {
    return bytes.take(static_cast<uint64_t>(bytes.take_big_endian(length_bytes)));
  }
  if (type.storage() == Storage::string) {
    return bytes.take_counted();
  }
  const std::string_view start = bytes.rest();
  if (const size_t size = fixed_size(type.kind()); size > 0 || type.is(TypeKind::null)) {
    bytes.take(size);
  } else if (type.is(TypeKind::timestamp) || type.is(TypeKind::timestamp_local)) {
    bytes.take_timestamp();
  } else {
    bytes.take_vlong();
    if (type.is(TypeKind::decimal)) {
      bytes.take_counted();
    } else if (type.is(TypeKind::interval_day_time)) {
      bytes.take_vlong();
    }
  }
  return start.substr(0, start.size() - bytes.rest().size());
}

void add_binary_list(ByteCursor& bytes, VectorBuilder& builder) {
  const bool is_map = builder.type().is(TypeKind::map);
  const size_t count = static_cast<uint32_t>(bytes.take_vlong());
  const size_t parts = is_map ? 2 * count : count;
  const std::string_view present = bytes.take((parts + 7) / 8);
  const auto take_part = [&](size_t part, const Type& type) {
    return (present[part / 8] >> (part % 8) & 1) != 0 ? take_binary_body(bytes, type) : std::string_view();
  };
  VectorBuilder& elements = builder.child();
  for (size_t i = 0; i < count; ++i) {
    if (!is_map) {
      add_binary_field(take_part(i, elements.type()), elements);
      continue;
    }
    const std::string_view key = take_part(2 * i, builder.type().key());
    const std::string_view value = take_part((2 * i) + 1, builder.type().value());
    if (key.data() != nullptr) {
      add_binary_body(key, elements.child(0));
      add_binary_field(value, elements.child(1));
      elements.end_record();
    }
  }
  builder.end_list();
}

void add_binary_union(ByteCursor& bytes, VectorBuilder& builder) {
  const int64_t tag = bytes.take_big_endian(1);
  const size_t alternatives = builder.type().fields().size() - 1;
  if (static_cast<size_t>(tag) >= alternatives) {
    throw execution_error(fmt::format("a union has the unknown tag {}", tag));
  }
  builder.child(0).add_int64(tag);
  for (size_t i = 0; i < alternatives; ++i) {
    VectorBuilder& alternative = builder.child(i + 1);
    const bool is_there = i == static_cast<size_t>(tag) && !bytes.empty();
    add_binary_field(is_there ? take_binary_body(bytes, alternative.type()) : std::string_view(),
                     alternative);
  }
  builder.end_record();
}

void add_binary_struct(std::string_view body, VectorBuilder& builder) {
  BinaryFields fields(body);
  for (size_t i = 0; i < builder.type().fields().size(); ++i) {
    add_binary_field(fields.take(builder.child(i).type()), builder.child(i));
  }
  builder.end_record();
}

/// For the types whose body says where it ends.
void add_self_delimited(ByteCursor& bytes, VectorBuilder& builder) {
  const Type& type = builder.type();
  switch (type.kind()) {
    case TypeKind::boolean:
      return builder.add_bool(bytes.take_big_endian(1) != 0);
    case TypeKind::tinyint:
    case TypeKind::smallint:
      return builder.add_int64(bytes.take_big_endian(fixed_size(type.kind())));
    case TypeKind::bigint:
      return builder.add_int64(bytes.take_vlong());
    case TypeKind::float32:
      return builder.add_double(std::bit_cast<float>(static_cast<int32_t>(bytes.take_big_endian(4))));
    case TypeKind::float64:
      return builder.add_double(std::bit_cast<double>(bytes.take_big_endian(8)));
    case TypeKind::decimal: {
      const std::optional<Int128> unscaled = take_binary_decimal(bytes, type);
      return unscaled ? builder.add_int128(*unscaled) : builder.add_null();
    }
    case TypeKind::timestamp:
    case TypeKind::timestamp_local:
      return builder.add_int128(bytes.take_timestamp());
    case TypeKind::interval_day_time: {
      const Int128 whole = Int128{bytes.take_vlong()} * nanos_per_second;
      return builder.add_int128(whole + (bytes.take_vlong() % nanos_per_second));
    }
    case TypeKind::array:
    case TypeKind::map:
      return add_binary_list(bytes, builder);
    case TypeKind::union_type:
      return add_binary_union(bytes, builder);
    default:
      return builder.add_int64(static_cast<int32_t>(bytes.take_vlong()));
  }
}

}  // namespace

void append_binary_body(std::string& out, const Vector& values, size_t row) {
  switch (values.type().kind()) {
    case TypeKind::null:
      return;
    case TypeKind::boolean:
      return append_big_endian(out, values.at<uint8_t>(row), 1);
    case TypeKind::tinyint:
    case TypeKind::smallint:
      return append_big_endian(out, values.at<int64_t>(row), fixed_size(values.type().kind()));
    case TypeKind::integer:
    case TypeKind::bigint:
    case TypeKind::date:
    case TypeKind::interval_year_month:
      return append_vlong(out, values.at<int64_t>(row));
    case TypeKind::float32:
      return append_big_endian(out, std::bit_cast<int32_t>(static_cast<float>(values.at<double>(row))), 4);
    case TypeKind::float64:
      return append_big_endian(out, std::bit_cast<int64_t>(values.at<double>(row)), 8);
    case TypeKind::decimal:
      return append_binary_decimal(out,
                                   strip_trailing_zeros({values.decimal_at(row), values.type().scale()}));
    case TypeKind::string:
    case TypeKind::varchar:
    case TypeKind::character:
    case TypeKind::binary:
      out.append(values.at<StringRef>(row).view()).append(padding_of(values, row), ' ');
      return;
    case TypeKind::timestamp:
    case TypeKind::timestamp_local:
      return append_binary_timestamp(out, values.at<Int128>(row));
    case TypeKind::interval_day_time:
      append_vlong(out, static_cast<int64_t>(values.at<Int128>(row) / nanos_per_second));
      return append_vlong(out, static_cast<int64_t>(values.at<Int128>(row) % nanos_per_second));
    case TypeKind::array:
    case TypeKind::map:
      return append_binary_list(out, values, row);
    case TypeKind::structure:
      return append_binary_fields(out, values.children(), values.slot(row));
    case TypeKind::union_type: {
      const int64_t tag = values.children()[0].at<int64_t>(values.slot(row));
      append_big_endian(out, tag, 1);
      return append_with_length(out, values.children()[static_cast<size_t>(tag) + 1], values.slot(row));
    }
  }
}

// Each eight fields follow a byte that says which of them are not NULL.
void append_binary_fields(std::string& out, std::span<const Vector> fields, size_t row) {
  size_t present = 0;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (i % 8 == 0) {
      present = out.size();
      out += '\0';
    }
    out[present] = static_cast<char>(out[present] | (fields[i].is_null(row) ? 0 : 1 << (i % 8)));
    append_with_length(out, fields[i], row);
  }
}

void add_binary_body(std::string_view body, VectorBuilder& builder) {
  const Type& type = builder.type();
  if (type.storage() == Storage::string) {
    builder.add_string(type.length() == 0 ? body : fit_text(body, type));
  } else if (type.is(TypeKind::structure)) {
    add_binary_struct(body, builder);
  } else if (type.is(TypeKind::null)) {
    builder.add_null();
  } else {
    ByteCursor bytes(body);
    add_self_delimited(bytes, builder);
    if (!bytes.empty()) {
      throw execution_error(fmt::format("a value of {} bytes is no {}", body.size(), type.name()));
    }
  }
}

void add_binary_field(std::string_view body, VectorBuilder& builder) {
  body.data() == nullptr ? builder.add_null() : add_binary_body(body, builder);
}

std::string_view BinaryFields::take(const Type& type) {
  const size_t bit = taken_++ % 8;
  if (bit == 0) {
    present_ = bytes_.empty() ? 0 : bytes_.take_big_endian(1);
  }
  return (present_ >> bit & 1) != 0 ? take_binary_body(bytes_, type) : std::string_view();
}

}  // namespace hq
