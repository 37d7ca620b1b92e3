#include <cmath>

#include "core/ascii.hpp"
#include "core/calendar.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/datetime/date_pattern.hpp"
#include "core/functions/datetime/families.hpp"
#include "core/functions/strict_function.hpp"
#include "core/julian_calendar.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

bool ends_month(const CivilDate& date) {
  return date.day == days_in_month(date.year, date.month);
}

int64_t last_day_of_month(int64_t days) {
  const CivilDate date = civil_from_days(days);
  return days + days_in_month(date.year, date.month) - date.day;
}

Int128 months_later(Int128 nanos, int64_t months) {
  const int64_t days = days_from_nanos(nanos);
  const int64_t moved = add_months_to_days(days, months);
  return nanos +
         nanos_from_days((ends_month(civil_from_days(days)) ? last_day_of_month(moved) : moved) - days);
}

BoundScalar bind_add_months(const CallSite& site) {
  require_argument_count(site, 2, 3);
  std::vector<Type> parameters = {time_parameter(site, 0), TypeKind::integer};
  require_passable(site, 1, TypeKind::integer);
  std::string text = "yyyy-MM-dd";
  if (site.arguments.size() == 3) {
    require_text_argument(site, 2);
    parameters.emplace_back(TypeKind::string);
    if (const Value& given = require_constant(site, 2); !given.is_null()) {
      text = given.as_string();
    }
  }
  std::optional<DatePattern> pattern = DatePattern::compile(text);
  if (!pattern) {
    throw semantic_error(ErrorCode::invalid_argument, invalid_pattern_message(text));
  }
  const auto body = [pattern = std::move(*pattern)](std::string& out, Int128 nanos, int64_t months) {
    pattern.format(out, months_later(nanos, months));
  };
  return {std::move(parameters), TypeKind::string, reading_times(1, row_kernel(TypeKind::string, body))};
}

double months_between(Int128 later, Int128 earlier, std::optional<bool> rounded) {
  const CivilTime a = civil_from_nanos(later);
  const CivilTime b = civil_from_nanos(earlier);
  const auto months = static_cast<double>(((a.date.year - b.date.year) * 12) + a.date.month - b.date.month);
  if (a.date.day == b.date.day || (ends_month(a.date) && ends_month(b.date))) {
    return months;
  }
  const auto second_of_month = [](const CivilTime& time) {
    return (((((time.date.day * 24) + time.hour) * 60) + time.minute) * 60) + time.second;
  };
  const double exact = months + ((second_of_month(a) - second_of_month(b)) / (31.0 * seconds_per_day));
  return rounded.value_or(true) ? std::round(exact * 1e8) / 1e8 : exact;
}

BoundScalar bind_months_between(const CallSite& site) {
  require_argument_count(site, 2, 3);
  std::vector<Type> parameters = {time_parameter(site, 0), time_parameter(site, 1)};
  if (site.arguments.size() == 3) {
    require_passable(site, 2, TypeKind::boolean);
    parameters.emplace_back(TypeKind::boolean);
  }
  return {std::move(parameters), TypeKind::float64,
          reading_times(2, row_kernel(TypeKind::float64, months_between))};
}

bool append_next_day(std::string& out, int64_t days, std::string_view wanted) {
  int weekday = 0;
  for (const std::string_view name : weekday_names) {
    ++weekday;
    if (equals_ignoring_case(wanted, name) || equals_ignoring_case(wanted, name.substr(0, 2)) ||
        equals_ignoring_case(wanted, name.substr(0, 3))) {
      append_date(out, days + floor_modulo(weekday - iso_weekday(days) - 1, 7) + 1);
      return true;
    }
  }
  return false;
}

BoundScalar bind_next_day(const CallSite& site) {
  require_argument_count(site, 2);
  require_time(site, 0);
  require_text_argument(site, 1);
  return bind_rows({TypeKind::date, TypeKind::string}, TypeKind::string, append_next_day);
}

BoundScalar bind_hybrid_calendar(const CallSite& site) {
  require_argument_count(site, 1);
  const Type& type = site.arguments[0]->type;
  if (type.is(TypeKind::date)) {
    return bind_rows({type}, type, hybrid_calendar_day);
  }
  if (!type.is(TypeKind::timestamp)) {
    throw argument_type_error(site, 0, "a date or a timestamp");
  }
  return bind_rows({type}, type, [](Int128 nanos) {
    const int64_t days = days_from_nanos(nanos);
    return nanos + nanos_from_days(hybrid_calendar_day(days) - days);
  });
}

}  // namespace

void add_date_arithmetic(FunctionRegistry& registry) {
  const Signature move_by_days = {{TypeKind::date, TypeKind::integer}, TypeKind::date};
  add_scalar(registry, {{"date_add"}, "date_add(date, days)", "The date that many days later."}, move_by_days,
             [](int64_t date, int64_t days) { return date + days; });
  add_scalar(registry, {{"date_sub"}, "date_sub(date, days)", "The date that many days earlier."},
             move_by_days, [](int64_t date, int64_t days) { return date - days; });
  add_scalar(
      registry,
      {{"datediff"}, "datediff(end, start)", "The days from `start` to `end`. Times of day are ignored."},
      {{TypeKind::date, TypeKind::date}, TypeKind::integer},
      [](int64_t end, int64_t start) { return end - start; });
  add_scalar(registry, {{"last_day"}, "last_day(date)", "The last day of the date's month, as text."},
             {{TypeKind::date}, TypeKind::string},
             [](std::string& out, int64_t days) { append_date(out, last_day_of_month(days)); });
  add_strict(registry,
             {{"next_day"},
              "next_day(date, weekday)",
              "The first later date on a weekday such as `'TU'`, `'Tue'` or `'Tuesday'`, as text."},
             bind_next_day);
  registry.add(
      ScalarFunction{{{"add_months"},
                      "add_months(date, months[, pattern])",
                      "The date that many months later, as text. The last day of a month stays a last day."},
                     bind_add_months});
  registry.add(ScalarFunction{
      {{"months_between"},
       "months_between(end, start[, round])",
       "The months from `start` to `end`, a part counting in months of 31 days. Rounded to 8 places unless "
       "`round` is false."},
      bind_months_between});
  add_strict(registry,
             {{"datetime_legacy_hybrid_calendar"},
              "datetime_legacy_hybrid_calendar(date)",
              "A date or timestamp before October 15, 1582 as the Julian calendar names it, which is how "
              "Hive 2 read it."},
             bind_hybrid_calendar);
}

}  // namespace hq
