#include "core/functions/strings/java_hash.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <string>

#include "core/calendar.hpp"
#include "core/decimal.hpp"
#include "core/time_zone.hpp"
#include "core/writable.hpp"

namespace hq {
namespace {

uint32_t fold(int64_t value) {
  const auto bits = static_cast<uint64_t>(value);
  return static_cast<uint32_t>(bits ^ (bits >> 32));
}

uint32_t sign_extended(char byte) {
  return static_cast<uint32_t>(int32_t{static_cast<int8_t>(byte)});
}

uint32_t polynomial(uint32_t hash, std::string_view bytes) {
  for (const char byte : bytes) {
    hash = (hash * 31) + sign_extended(byte);
  }
  return hash;
}

// Java has one pattern of bits for every NaN.
int32_t float_bits(double value) {
  return std::isnan(value) ? 0x7FC00000 : std::bit_cast<int32_t>(static_cast<float>(value));
}

int64_t double_bits(double value) {
  return std::isnan(value) ? 0x7FF8000000000000 : std::bit_cast<int64_t>(value);
}

Decimal normalized_decimal(const Vector& values, size_t row) {
  return strip_trailing_zeros({values.decimal_at(row), values.type().scale()});
}

uint32_t decimal_hash(Decimal value) {
  const auto magnitude = static_cast<UInt128>(value.unscaled < 0 ? -value.unscaled : value.unscaled);
  uint32_t hash = 0;
  for (int shift = 96; shift >= 0; shift -= 32) {
    hash = (hash * 31) + static_cast<uint32_t>(magnitude >> shift);
  }
  return ((value.unscaled < 0 ? 0 - hash : hash) * 31) + static_cast<uint32_t>(value.scale);
}

uint32_t timestamp_hash(Int128 nanos) {
  return fold((static_cast<int64_t>(floor_divide(nanos, nanos_per_second)) << 30) |
              floor_modulo(nanos, nanos_per_second));
}

/// So that buckets stay where Hive 2 put them, a timestamp is hashed as an instant in the machine's zone.
Int128 legacy_instant(Int128 local_nanos) {
  static const TimeZone zone = TimeZone::system();
  const Int128 earlier = zone.to_utc(local_nanos);
  // Of a time that clocks show twice, Java takes the later instant.
  const Int128 later = zone.to_utc(local_nanos + nanos_per_day) - nanos_per_day;
  return zone.to_local(later) == local_nanos ? later : earlier;
}

uint32_t interval_hash(Int128 nanos) {
  const uint32_t seconds = fold(static_cast<int64_t>(nanos / nanos_per_second));
  return (((17 * 37) + seconds) * 37) + static_cast<uint32_t>(nanos % nanos_per_second);
}

/// MurmurHash3 of 32 bits with Hive's seed. Unlike the original, it reads the last few bytes as signed.
uint32_t murmur3(std::string_view bytes) {
  const auto scramble = [](uint32_t word) { return std::rotl(word * 0xCC9E2D51, 15) * 0x1B873593; };
  uint32_t hash = 104729;
  const auto size = static_cast<uint32_t>(bytes.size());
  for (uint32_t word = 0; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    hash = (std::rotl(hash ^ scramble(word), 13) * 5) + 0xE6546B64;
  }
  uint32_t tail = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    tail ^= sign_extended(bytes[i]) << (8 * i);
  }
  hash ^= scramble(tail) ^ size;
  hash = (hash ^ (hash >> 16)) * 0x85EBCA6B;
  hash = (hash ^ (hash >> 13)) * 0xC2B2AE35;
  return hash ^ (hash >> 16);
}

uint32_t murmur3_of_number(Int128 value, size_t size) {
  std::string bytes;
  append_big_endian(bytes, value, size);
  return murmur3(bytes);
}

uint32_t nested_hash(const Vector& values, size_t row, uint32_t (*hash_of)(const Vector&, size_t)) {
  const std::span<const Vector> children = values.children();
  const size_t slot = values.slot(row);
  uint32_t hash = 0;
  if (values.type().is(TypeKind::union_type)) {
    return hash_of(children[1 + static_cast<size_t>(children[0].at<int64_t>(slot))], slot);
  }
  if (values.type().is(TypeKind::structure)) {
    for (const Vector& field : children) {
      hash = (hash * 31) + hash_of(field, slot);
    }
    return hash;
  }
  const ListEntry list = values.at<ListEntry>(row);
  const Vector& elements = children[0];
  for (size_t i = list.offset; i < list.offset + list.length; ++i) {
    if (values.type().is(TypeKind::array)) {
      hash = (hash * 31) + hash_of(elements, i);
    } else {
      // A map's values take the older hash in both versions.
      hash += hash_of(elements.children()[0], elements.slot(i)) ^
              java_hash(elements.children()[1], elements.slot(i));
    }
  }
  return hash;
}

}  // namespace

uint32_t java_hash(const Vector& values, size_t row) {
  if (values.is_null(row)) {
    return 0;
  }
  switch (values.type().kind()) {
    case TypeKind::null:
    case TypeKind::boolean:
      return values.at<uint8_t>(row);
    case TypeKind::tinyint:
    case TypeKind::smallint:
    case TypeKind::integer:
    case TypeKind::date:
    case TypeKind::interval_year_month:
      return static_cast<uint32_t>(values.at<int64_t>(row));
    case TypeKind::bigint:
      return fold(values.at<int64_t>(row));
    case TypeKind::float32:
      return static_cast<uint32_t>(float_bits(values.at<double>(row)));
    case TypeKind::float64:
      return fold(double_bits(values.at<double>(row)));
    case TypeKind::decimal:
      return decimal_hash(normalized_decimal(values, row));
    case TypeKind::string:
      return polynomial(0, values.at<StringRef>(row).view());
    case TypeKind::varchar:
    case TypeKind::character:
    case TypeKind::binary:
      return polynomial(1, values.at<StringRef>(row).view());
    case TypeKind::timestamp:
      return timestamp_hash(legacy_instant(values.at<Int128>(row)));
    case TypeKind::timestamp_local:
      return timestamp_hash(values.at<Int128>(row));
    case TypeKind::interval_day_time:
      return interval_hash(values.at<Int128>(row));
    default:
      return nested_hash(values, row, java_hash);
  }
}

uint32_t murmur_hash(const Vector& values, size_t row) {
  if (values.is_null(row)) {
    return 0;
  }
  switch (values.type().kind()) {
    case TypeKind::null:
    case TypeKind::boolean:
    case TypeKind::tinyint:
      return java_hash(values, row);
    case TypeKind::smallint:
      return murmur3_of_number(values.at<int64_t>(row), 2);
    case TypeKind::integer:
    case TypeKind::date:
    case TypeKind::interval_year_month:
    case TypeKind::interval_day_time:
      return murmur3_of_number(java_hash(values, row), 4);
    case TypeKind::bigint:
      return murmur3_of_number(values.at<int64_t>(row), 8);
    // Hive takes the bits as an integer, and converts that number to floating point once more.
    case TypeKind::float32:
      return murmur3_of_number(float_bits(static_cast<float>(float_bits(values.at<double>(row)))), 4);
    case TypeKind::float64:
      return murmur3_of_number(double_bits(static_cast<double>(double_bits(values.at<double>(row)))), 8);
    case TypeKind::decimal: {
      const Int128 unscaled = normalized_decimal(values, row).unscaled;
      return murmur3_of_number(unscaled, big_integer_size(unscaled));
    }
    case TypeKind::string:
    case TypeKind::varchar:
    case TypeKind::character:
    case TypeKind::binary:
      return murmur3(values.at<StringRef>(row).view());
    case TypeKind::timestamp:
    case TypeKind::timestamp_local: {
      std::string bytes;
      append_binary_timestamp(bytes, values.at<Int128>(row));
      return murmur3(bytes);
    }
    default:
      return nested_hash(values, row, murmur_hash);
  }
}

}  // namespace hq
