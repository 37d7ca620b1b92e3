// The parts of dates, timestamps and intervals. EXTRACT is another spelling of these.
#include "core/calendar.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/datetime/families.hpp"
#include "core/functions/strict_function.hpp"

namespace hq {
namespace {

/// Far less work than a whole `CivilDate`. Counts quarter days from a March 1 so long ago that nothing is
/// negative; a century is then 146,097 of them and a year 1,461.
constexpr int64_t year_of(int64_t days) {
  constexpr uint64_t cycles = uint64_t{1} << 32;
  constexpr uint64_t days_from_march_to_january = 306;
  const uint64_t quarters = (4 * (static_cast<uint64_t>(days) + 719'468 + (146'097 * cycles))) + 3;
  const uint32_t of_century = static_cast<uint32_t>(quarters % 146'097) | 3U;
  const bool after_december = of_century % 1461 / 4 >= days_from_march_to_january;
  return static_cast<int64_t>((100 * (quarters / 146'097)) + (of_century / 1461) + (after_december ? 1 : 0) -
                              (400 * cycles));
}
static_assert(year_of(-1) == 1969 && year_of(0) == 1970 && year_of(11'322) == 2000 &&
              year_of(11'323) == 2001);

/// An ISO week belongs to the year of its Thursday.
int64_t iso_week(int64_t days) {
  const int64_t thursday = days + 4 - iso_weekday(days);
  return ((thursday - days_from_civil({year_of(thursday), 1, 1})) / 7) + 1;
}

/// How a field is read from one type.
struct FieldSource {
  TypeKind type = TypeKind::null;
  Kernel kernel;
};

template <class Body>
FieldSource source(TypeKind type, Body body) {
  return {type, row_kernel(TypeKind::integer, body)};
}

void add_field(FunctionRegistry& registry, FunctionInfo info, FieldSource time, FieldSource interval = {}) {
  add_strict(registry, std::move(info),
             [time = std::move(time), interval = std::move(interval)](const CallSite& site) -> BoundScalar {
               require_argument_count(site, 1);
               if (interval.kernel && site.arguments[0]->type.is(interval.type)) {
                 return {{interval.type}, TypeKind::integer, interval.kernel};
               }
               require_time(site, 0);
               return {{time.type}, TypeKind::integer, time.kernel};
             });
}

void add_clock_field(FunctionRegistry& registry, FunctionInfo info, int64_t unit, int64_t limit) {
  add_field(registry, std::move(info),
            source(TypeKind::timestamp,
                   [=](Int128 nanos) { return floor_modulo(nanos, nanos_per_day) / unit % limit; }),
            source(TypeKind::interval_day_time,
                   [=](Int128 nanos) { return static_cast<int64_t>(nanos / unit % limit); }));
}

}  // namespace

void add_time_fields(FunctionRegistry& registry) {
  add_field(registry, {{"year"}, "year(date)", "The year of a date, or the years of an interval."},
            source(TypeKind::date, [](int64_t days) { return year_of(days); }),
            source(TypeKind::interval_year_month, [](int64_t months) { return months / 12; }));
  add_field(registry, {{"quarter"}, "quarter(date)", "The quarter of the year, from 1 to 4."},
            source(TypeKind::date, [](int64_t days) { return (civil_from_days(days).month + 2) / 3; }));
  add_field(
      registry,
      {{"month"}, "month(date)", "The month, from 1 to 12, or the months of an interval beyond its years."},
      source(TypeKind::date, [](int64_t days) { return civil_from_days(days).month; }),
      source(TypeKind::interval_year_month, [](int64_t months) { return months % 12; }));
  add_field(registry,
            {{"day", "dayofmonth"}, "day(date)", "The day of the month, or the days of an interval."},
            source(TypeKind::date, [](int64_t days) { return civil_from_days(days).day; }),
            source(TypeKind::interval_day_time,
                   [](Int128 nanos) { return static_cast<int64_t>(nanos / nanos_per_day); }));
  add_field(registry,
            {{"dayofweek"}, "dayofweek(date)", "The day of the week, from 1 for Sunday to 7 for Saturday."},
            source(TypeKind::date, [](int64_t days) { return (iso_weekday(days) % 7) + 1; }));
  add_field(registry,
            {{"weekofyear"},
             "weekofyear(date)",
             "The ISO week: weeks start on Monday, and week 1 holds January 4."},
            source(TypeKind::date, iso_week));
  add_clock_field(registry, {{"hour"}, "hour(timestamp)", "The hour of a timestamp or an interval."},
                  nanos_per_hour, 24);
  add_clock_field(registry, {{"minute"}, "minute(timestamp)", "The minute of a timestamp or an interval."},
                  nanos_per_minute, 60);
  add_clock_field(registry,
                  {{"second"}, "second(timestamp)", "The whole second of a timestamp or an interval."},
                  nanos_per_second, 60);
  add_strict(registry,
             {{"to_date"}, "to_date(timestamp)", "The date of a timestamp, or of text that starts with one."},
             [](const CallSite& site) -> BoundScalar {
               require_argument_count(site, 1);
               require_time(site, 0);
               return {{TypeKind::date}, TypeKind::date, [](std::span<const Vector> dates, size_t) {
                         return dates[0];
                       }};
             });
}

}  // namespace hq
