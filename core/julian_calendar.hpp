#pragma once

#include "core/calendar.hpp"

namespace hq {

/// The date whose fields are those that the Julian calendar gives this day, until its end in October 1582.
inline int64_t hybrid_calendar_day(int64_t days) {
  if (days >= days_from_civil({1582, 10, 15})) {
    return days;
  }
  const int64_t since_march_of_year_0 = days + 719'470;
  const int64_t year = floor_divide((4 * since_march_of_year_0) + 3, 1461);
  const int64_t day_of_year = since_march_of_year_0 - floor_divide(year * 1461, 4);
  return days_from_civil({year, 3, 1}) + day_of_year;
}

/// The other way: the day that the Julian calendar names by the fields of this date.
inline int64_t proleptic_calendar_day(int64_t days) {
  if (days >= days_from_civil({1582, 10, 15})) {
    return days;
  }
  const CivilDate date = civil_from_days(days);
  const int64_t year = date.month < 3 ? date.year - 1 : date.year;
  return floor_divide(year * 1461, 4) + (days - days_from_civil({year, 3, 1})) - 719'470;
}

}  // namespace hq
