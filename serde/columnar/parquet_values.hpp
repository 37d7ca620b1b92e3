#pragma once

#include <algorithm>
#include <cstring>
#include <optional>
#include <string_view>

#include "core/calendar.hpp"
#include "core/decimal.hpp"
#include "serde/columnar/module_interface.hpp"

// What Parquet's stored values mean, for hq's own decoder and for the module alike.
namespace hq {

/// The Julian day number of 1970-01-01, from which INT96 timestamps count.
inline constexpr int64_t epoch_julian_day = 2'440'588;

/// `bytes` are the nanoseconds of the day, then the day.
inline Int128 nanos_from_int96(const void* bytes) {
  int64_t nanos = 0;
  int32_t day = 0;
  std::memcpy(&nanos, bytes, sizeof nanos);
  std::memcpy(&day, static_cast<const char*>(bytes) + sizeof nanos, sizeof day);
  return nanos_from_days(day - epoch_julian_day) + nanos;
}

/// Tells hq's writer that its timestamps are instants, as in the edited copy of a file of Hive's. The value
/// is that file's `writer.time.zone`, or empty.
constexpr const char* instants_zone_property = "hq.parquet.instants.zone";
/// How such a copy ends the name of its writer.
constexpr std::string_view instants_writer_suffix = " (build hq-instants)";

/// Hive and Spark, through parquet-mr, turn a timestamp into UTC. Other writers store it as it reads.
inline bool writes_int96_as_instant(std::string_view created_by) {
  return created_by.starts_with("parquet-mr") || created_by.ends_with(instants_writer_suffix);
}

/// A big-endian two's complement number; nothing if it has more than 38 digits.
inline std::optional<Int128> decimal_from_bytes(std::string_view bytes) {
  Int128 value = !bytes.empty() && static_cast<int8_t>(bytes[0]) < 0 ? -1 : 0;
  for (const char byte : bytes) {
    if (value >> 119 != value >> 127) {
      return {};
    }
    value = value << 8 | static_cast<uint8_t>(byte);
  }
  return fits_precision(value, Type::max_precision) ? std::optional(value) : std::nullopt;
}

/// The smallest Hive type for an annotated integer.
inline Type parquet_integer_type(int bits, bool is_signed) {
  const int needed = bits + (is_signed ? 0 : 1);
  if (needed > 32) {
    return needed > 64 ? Type::decimal(20, 0) : TypeKind::bigint;
  }
  return needed > 16 ? TypeKind::integer : needed > 8 ? TypeKind::smallint : TypeKind::tinyint;
}

/// What a row group's statistics say of one column.
struct ChunkStatistics {
  int64_t values = 0;
  std::optional<int64_t> nulls;
  /// In the plain encoding, but without a string's length.
  std::optional<std::string> minimum;
  std::optional<std::string> maximum;
  /// The column is INT32 or INT64.
  bool holds_integers = false;
  bool is_signed = true;

  /// False if no row of the chunk, whose Hive type is `type`, can pass.
  bool may_pass(const ColumnTest& test, const Type& type) const {
    if (nulls == (test.kind == ColumnTest::Kind::is_null ? 0 : values)) {
      return false;
    }
    const Value low = minimum ? bound_in(*minimum, type) : Value();
    const Value high = maximum ? bound_in(*maximum, type) : Value();
    return low.is_null() || high.is_null() || within(test, low, high);
  }

 private:
  /// NULL where it says nothing.
  Value bound_in(std::string bytes, const Type& type) const {
    if (!holds_integers && !type.is(TypeKind::decimal)) {
      return Value(std::move(bytes));
    }
    if (holds_integers) {
      bytes.resize(bytes.size() + (is_signed ? 0 : 1));
      std::ranges::reverse(bytes);
    }
    const std::optional<Int128> number = decimal_from_bytes(bytes);
    return !number                      ? Value()
           : type.is(TypeKind::decimal) ? Value(*number)
                                        : Value(static_cast<int64_t>(*number));
  }

  static bool within(const ColumnTest& test, const Value& low, const Value& high) {
    using enum ColumnTest::Kind;
    switch (test.kind) {
      case less:
        return low < test.values[0];
      case at_most:
        return !(test.values[0] < low);
      case greater:
        return test.values[0] < high;
      case at_least:
        return !(high < test.values[0]);
      case among:
        return std::ranges::any_of(test.values, [&](const Value& v) { return !(v < low) && !(high < v); });
      default:
        return true;
    }
  }
};

}  // namespace hq
