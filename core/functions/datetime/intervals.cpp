// `INTERVAL n DAY` and its like, which the parser spells `internal_interval('day', n)`.
#include <fmt/core.h>

#include "core/ascii.hpp"
#include "core/calendar.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/datetime/families.hpp"
#include "core/functions/strict_function.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

struct IntervalUnit {
  std::string_view name;
  TypeKind type;
  /// In months or nanoseconds.
  int64_t length;
};

constexpr std::array<IntervalUnit, 6> interval_units = {{
    {"year", TypeKind::interval_year_month, 12},
    {"month", TypeKind::interval_year_month, 1},
    {"day", TypeKind::interval_day_time, nanos_per_day},
    {"hour", TypeKind::interval_day_time, nanos_per_hour},
    {"minute", TypeKind::interval_day_time, nanos_per_minute},
    {"second", TypeKind::interval_day_time, nanos_per_second},
}};

/// Only seconds may have a fraction.
Int128 interval_length(const IntervalUnit& unit, std::string_view amount) {
  if (unit.length == nanos_per_second) {
    if (const std::optional<Int128> nanos = parse_decimal(amount, Type::decimal(26, 9))) {
      return *nanos;
    }
  } else if (const std::optional<int64_t> count = parse_integer(trim(amount), TypeKind::integer);
             count && amount.find('.') == std::string_view::npos) {
    return Int128{*count} * unit.length;
  }
  throw execution_error(fmt::format("'{}' is not a number of {}s for an interval", amount, unit.name));
}

BoundScalar bind_interval_of(const IntervalUnit& unit, const CallSite& site) {
  const Type& amount = site.arguments[1]->type;
  if (!amount.is_numeric() && !amount.is_text() && !amount.is(TypeKind::null)) {
    throw semantic_error(
        ErrorCode::invalid_argument_type,
        fmt::format("The amount of an interval must be a number or a string, but it is {}", amount.name()));
  }
  if (unit.type == TypeKind::interval_year_month) {
    return bind_rows({TypeKind::string, TypeKind::string}, unit.type,
                     [unit](std::string_view, std::string_view text) {
                       return static_cast<int64_t>(interval_length(unit, text));
                     });
  }
  if (amount.is_integral()) {
    return bind_rows({TypeKind::string, amount}, unit.type,
                     [unit](std::string_view, int64_t count) { return Int128{count} * unit.length; });
  }
  return bind_rows({TypeKind::string, TypeKind::string}, unit.type,
                   [unit](std::string_view, std::string_view text) { return interval_length(unit, text); });
}

BoundScalar bind_interval(const CallSite& site) {
  require_argument_count(site, 2);
  require_text_argument(site, 0);
  const Value& name = require_constant(site, 0);
  for (const IntervalUnit& unit : interval_units) {
    if (!name.is_null() && name.as_string() == unit.name) {
      return bind_interval_of(unit, site);
    }
  }
  throw semantic_error(ErrorCode::invalid_argument,
                       "The unit of an interval is year, month, day, hour, minute or second");
}

}  // namespace

void add_interval_constructor(FunctionRegistry& registry) {
  add_strict(registry,
             {{"internal_interval"},
              "INTERVAL (amount) unit",
              "An interval of so many years, months, days, hours, minutes or seconds."},
             bind_interval);
}

}  // namespace hq
