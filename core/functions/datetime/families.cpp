#include "core/functions/datetime/families.hpp"

#include "core/calendar.hpp"
#include "core/functions/adapter.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

std::optional<Int128> timestamp_or_midnight(std::string_view text) {
  if (const std::optional<Int128> nanos = parse_timestamp(text)) {
    return nanos;
  }
  const std::optional<int64_t> days = parse_date(text);
  return days ? std::optional(nanos_from_days(*days)) : std::nullopt;
}

}  // namespace

void require_time(const CallSite& site, size_t index) {
  if (!can_pass_as(site.arguments[index]->type, TypeKind::timestamp)) {
    throw argument_type_error(site, index, "a date, a timestamp or a string");
  }
}

void require_text_argument(const CallSite& site, size_t index) {
  const Type& type = site.arguments[index]->type;
  if (!type.is_text() && !type.is(TypeKind::null)) {
    throw argument_type_error(site, index, "a string");
  }
}

Type time_parameter(const CallSite& site, size_t index) {
  require_time(site, index);
  return site.arguments[index]->type.is_text() ? TypeKind::string : TypeKind::timestamp;
}

Kernel reading_times(size_t count, Kernel kernel) {
  return [count, kernel = std::move(kernel), parse = row_kernel(TypeKind::timestamp, timestamp_or_midnight)](
             std::span<const Vector> arguments, size_t rows) {
    std::vector<Vector> converted(arguments.begin(), arguments.end());
    for (size_t i = 0; i < count; ++i) {
      if (arguments[i].type().is_text()) {
        converted[i] = parse(arguments.subspan(i, 1), rows);
      }
    }
    return kernel(converted, rows);
  };
}

void add_datetime_functions(FunctionRegistry& registry) {
  add_time_fields(registry);
  add_date_arithmetic(registry);
  add_time_truncation(registry);
  add_time_text_forms(registry);
  add_clock_functions(registry);
  add_interval_constructor(registry);
}

}  // namespace hq
