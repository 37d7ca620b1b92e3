#pragma once

#include <cstdint>

#include "core/type.hpp"

// The proleptic Gregorian calendar. Days and nanoseconds count from 1970-01-01.
namespace hq {

inline constexpr int64_t nanos_per_milli = 1'000'000;
inline constexpr int64_t nanos_per_second = 1'000'000'000;
inline constexpr int64_t nanos_per_minute = 60 * nanos_per_second;
inline constexpr int64_t nanos_per_hour = 60 * nanos_per_minute;
inline constexpr int64_t nanos_per_day = 24 * nanos_per_hour;
inline constexpr int64_t seconds_per_day = 86'400;

/// Rounds towards negative infinity. `divisor` is positive.
template <class Integer>
constexpr Integer floor_divide(Integer dividend, int64_t divisor) {
  const Integer quotient = dividend / divisor;
  return quotient * divisor > dividend ? quotient - 1 : quotient;
}

/// Never negative. `divisor` is positive.
template <class Integer>
constexpr int64_t floor_modulo(Integer dividend, int64_t divisor) {
  const auto remainder = static_cast<int64_t>(dividend % divisor);
  return remainder < 0 ? remainder + divisor : remainder;
}

struct CivilDate {
  int64_t year = 1970;
  /// From 1.
  int month = 1;
  int day = 1;
};

struct CivilTime {
  CivilDate date;
  int hour = 0;
  int minute = 0;
  int second = 0;
  int nanosecond = 0;
};

constexpr bool is_leap_year(int64_t year) {
  return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

constexpr int days_in_month(int64_t year, int month) {
  if (month == 2) {
    return is_leap_year(year) ? 29 : 28;
  }
  return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

/// A month or day out of range carries over: February 30 is in March.
int64_t days_from_civil(CivilDate date);
CivilDate civil_from_days(int64_t days);
/// Every field carries over.
Int128 nanos_from_civil(const CivilTime& time);
CivilTime civil_from_nanos(Int128 nanos);

constexpr int64_t days_from_nanos(Int128 nanos) {
  return static_cast<int64_t>(floor_divide(nanos, nanos_per_day));
}

constexpr Int128 nanos_from_days(int64_t days) {
  return Int128{days} * nanos_per_day;
}

/// 1 for Monday to 7 for Sunday.
constexpr int iso_weekday(int64_t days) {
  return static_cast<int>(floor_modulo(days + 3, 7)) + 1;
}

/// The same day of another month, or that month's last day if it is shorter.
int64_t add_months_to_days(int64_t days, int64_t months);

}  // namespace hq
