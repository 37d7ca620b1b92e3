#include "core/calendar.hpp"

#include <algorithm>

// Years here start in March, which puts the leap day last and makes months follow a pattern of 153 days in
// five.
namespace hq {
namespace {

constexpr int64_t days_per_400_years = 146'097;
/// From 0000-03-01 to 1970-01-01.
constexpr int64_t days_before_epoch = 719'468;

constexpr int64_t days_before_year(int64_t year_of_cycle) {
  return year_of_cycle * 365 + year_of_cycle / 4 - year_of_cycle / 100;
}

constexpr int64_t days_before_month(int64_t months_since_march) {
  return (153 * months_since_march + 2) / 5;
}

}  // namespace

int64_t days_from_civil(CivilDate date) {
  const int64_t months = date.year * 12 + date.month - 3;
  const int64_t year = floor_divide(months, 12);
  return floor_divide(year, 400) * days_per_400_years + days_before_year(floor_modulo(year, 400)) +
         days_before_month(months - year * 12) + date.day - 1 - days_before_epoch;
}

CivilDate civil_from_days(int64_t days) {
  const int64_t cycle = floor_divide(days + days_before_epoch, days_per_400_years);
  const int64_t day_of_cycle = days + days_before_epoch - cycle * days_per_400_years;
  const int64_t leap_days =
      day_of_cycle / 1460 - day_of_cycle / 36'524 + day_of_cycle / (days_per_400_years - 1);
  const int64_t year_of_cycle = (day_of_cycle - leap_days) / 365;
  const int64_t day_of_year = day_of_cycle - days_before_year(year_of_cycle);
  const int64_t months_since_march = (5 * day_of_year + 2) / 153;
  const bool next_year = months_since_march >= 10;
  return {.year = cycle * 400 + year_of_cycle + (next_year ? 1 : 0),
          .month = static_cast<int>(months_since_march + (next_year ? -9 : 3)),
          .day = static_cast<int>(day_of_year - days_before_month(months_since_march) + 1)};
}

Int128 nanos_from_civil(const CivilTime& time) {
  const int64_t seconds = (int64_t{time.hour} * 60 + time.minute) * 60 + time.second;
  return nanos_from_days(days_from_civil(time.date)) + Int128{seconds} * nanos_per_second + time.nanosecond;
}

CivilTime civil_from_nanos(Int128 nanos) {
  const int64_t days = days_from_nanos(nanos);
  const auto of_day = static_cast<int64_t>(nanos - nanos_from_days(days));
  return {.date = civil_from_days(days),
          .hour = static_cast<int>(of_day / nanos_per_hour),
          .minute = static_cast<int>(of_day / nanos_per_minute % 60),
          .second = static_cast<int>(of_day / nanos_per_second % 60),
          .nanosecond = static_cast<int>(of_day % nanos_per_second)};
}

int64_t add_months_to_days(int64_t days, int64_t months) {
  const CivilDate from = civil_from_days(days);
  const int64_t total = from.year * 12 + from.month - 1 + months;
  const int64_t year = floor_divide(total, 12);
  const int month = static_cast<int>(total - year * 12) + 1;
  return days_from_civil({year, month, std::min(from.day, days_in_month(year, month))});
}

}  // namespace hq
