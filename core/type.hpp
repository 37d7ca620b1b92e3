#pragma once

#include <cstdint>

#include "core/include/hq/type.hpp"

namespace hq {

using Int128 = __int128;
using UInt128 = unsigned __int128;

/// How values are held in memory. Few storages serve many types, so that few loops need compiling.
enum class Storage : uint8_t {
  /// `uint8_t`, 0 or 1: boolean and void.
  byte,
  /// All four integer types; a date as days since 1970; a year-month interval as months; a decimal of
  /// up to 18 digits, unscaled.
  int64,
  /// A wider decimal, unscaled; a day-time interval as nanoseconds; a timestamp as nanoseconds since 1970
  /// on a clock with no zone; a timestamp with local time zone as nanoseconds since 1970 in UTC.
  int128,
  /// A double, or a float widened to one.
  float64,
  /// `StringRef`: string, varchar, binary, and char without its trailing spaces.
  string,
  /// `ListEntry` into one child: an array's elements, or a map's `struct<key,value>` entries.
  list,
  /// One child a field: a struct's fields, or a union's tag followed by its alternatives.
  record,
};

}  // namespace hq
