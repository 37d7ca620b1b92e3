#include <fmt/core.h>

#include "core/calendar.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/datetime/families.hpp"
#include "core/functions/math/rounding.hpp"
#include "core/functions/strict_function.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

/// A length of time that starts afresh at round moments: a number of months, or else of nanoseconds.
struct Period {
  std::string_view name;
  int months = 0;
  int64_t nanos = 0;
};

constexpr std::array<Period, 8> periods = {{
    {"year", 12},
    {"quarter", 3},
    {"month", 1},
    {"week", 0, 7 * nanos_per_day},
    {"day", 0, nanos_per_day},
    {"hour", 0, nanos_per_hour},
    {"minute", 0, nanos_per_minute},
    {"second", 0, nanos_per_second},
}};

int64_t first_day_of_period(int64_t days, int months) {
  const CivilDate date = civil_from_days(days);
  return days_from_civil({date.year, date.month - ((date.month - 1) % months), 1});
}

Int128 start_of_period(Int128 nanos, const Period& period) {
  if (period.months != 0) {
    return nanos_from_days(first_day_of_period(days_from_nanos(nanos), period.months));
  }
  constexpr Int128 a_monday = nanos_from_days(4);
  return nanos - floor_modulo(nanos - a_monday, period.nanos);
}

BoundScalar bind_floor_period(const CallSite& site, const Period& period) {
  require_argument_count(site, 1);
  require_time(site, 0);
  const Type& type = site.arguments[0]->type;
  if (type.is(TypeKind::timestamp_local)) {
    return bind_rows({type}, type, [period, zone = TimeZone::of_session(site.context.settings)](Int128 utc) {
      const Int128 local = zone.to_local(utc);
      const Int128 start = start_of_period(local, period);
      // An hour that the clocks repeat has two starts, so short periods keep the instant's own offset.
      return period.months == 0 && period.nanos < nanos_per_day ? utc - (local - start) : zone.to_utc(start);
    });
  }
  return bind_rows({TypeKind::timestamp}, TypeKind::timestamp,
                   [period](Int128 nanos) { return start_of_period(nanos, period); });
}

bool append_truncated_date(std::string& out, int64_t days, std::string_view unit) {
  int months = 0;
  if (unit == "MM" || unit == "MON" || unit == "MONTH") {
    months = 1;
  } else if (unit == "Q" || unit == "QUARTER") {
    months = 3;
  } else if (unit == "YY" || unit == "YYYY" || unit == "YEAR") {
    months = 12;
  } else {
    return false;
  }
  append_date(out, first_day_of_period(days, months));
  return true;
}

BoundScalar bind_trunc(const CallSite& site) {
  require_argument_count(site, 1, 2);
  if (site.arguments.size() == 1 || site.arguments[0]->type.is_numeric()) {
    return bind_number_truncation(site);
  }
  require_time(site, 0);
  require_text_argument(site, 1);
  return bind_rows({TypeKind::date, TypeKind::string}, TypeKind::string, append_truncated_date);
}

}  // namespace

void add_time_truncation(FunctionRegistry& registry) {
  for (const Period& period : periods) {
    add_strict(registry,
               {{fmt::format("floor_{}", period.name)},
                fmt::format("floor_{}(timestamp)", period.name),
                fmt::format("The start of the timestamp's {0}. Also written `floor(timestamp TO {0})`.",
                            period.name)},
               [period](const CallSite& site) { return bind_floor_period(site, period); });
  }
  registry.add(ScalarFunction{
      {{"trunc"},
       "trunc(date, unit), trunc(number[, places])",
       "The first day of the date's `'MONTH'` (`'MON'`, `'MM'`), `'QUARTER'` (`'Q'`) or `'YEAR'` (`'YYYY'`, "
       "`'YY'`), as text; or the number cut off after `places` decimal places."},
      bind_trunc});
}

}  // namespace hq
