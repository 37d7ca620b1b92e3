// The current time, and time zones.
#include "core/functions/datetime/clock.hpp"

#include <fmt/core.h>

#include <map>

#include "core/calendar.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/datetime/families.hpp"
#include "core/functions/strict_function.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

Int128 local_statement_time(const CallSite& site) {
  require_argument_count(site, 0);
  return TimeZone::of_session(site.context.settings).to_local(statement_instant(site.context));
}

/// Finds zones as `java.util.TimeZone` does: an offset needs `GMT` before it, and an unknown name means UTC.
class ZoneCache {
 public:
  explicit ZoneCache(Warnings& warnings) : warnings_(&warnings) {}

  const TimeZone& find(std::string_view name) {
    auto found = zones_.find(name);
    if (found == zones_.end()) {
      if (zones_.size() >= most_zones) {
        zones_.clear();
      }
      found = zones_.emplace(name, look_up(name)).first;
    }
    return found->second;
  }

 private:
  /// More than there are, so that only a column of nonsense gets there.
  static constexpr size_t most_zones = 1000;

  TimeZone look_up(std::string_view name) const {
    const std::string_view offset = name.substr(name.starts_with("UTC") ? 3 : 0);
    const bool lacks_gmt = offset.starts_with('+') || offset.starts_with('-');
    if (const std::optional<TimeZone> zone = lacks_gmt ? std::nullopt : TimeZone::find(name)) {
      return *zone;
    }
    warnings_->add({.key = "unknown time zone",
                    .text = fmt::format("'{}' is not a time zone, and is taken as UTC. Use a region such as "
                                        "Europe/Paris, or an offset such as GMT+01:00",
                                        name)});
    return {};
  }

  Warnings* warnings_;
  std::map<std::string, TimeZone, std::less<>> zones_;
};

BoundScalar bind_zone_shift(const CallSite& site, Int128 (TimeZone::*shift)(Int128) const) {
  require_argument_count(site, 2);
  if (!site.arguments[0]->type.is_numeric()) {
    require_time(site, 0);
  }
  require_passable(site, 1, TypeKind::string);
  return bind_rows(
      {TypeKind::timestamp, TypeKind::string}, TypeKind::timestamp,
      [shift, zones = ZoneCache(site.context.warnings)](Int128 nanos, std::string_view zone) mutable {
        return (zones.find(zone).*shift)(nanos);
      });
}

}  // namespace

Int128 statement_instant(const StatementContext& context) {
  const std::string fixed = context.settings.find("hive.test.currenttimestamp").value_or("");
  if (const std::optional<Int128> local = parse_timestamp(fixed)) {
    return TimeZone::of_session(context.settings).to_utc(*local);
  }
  return context.start_time - floor_modulo(context.start_time, nanos_per_milli);
}

void add_clock_functions(FunctionRegistry& registry) {
  registry.add(ScalarFunction{
      {{"current_timestamp"}, "current_timestamp", "When the statement started, in the session's time zone."},
      [](const CallSite& site) {
        return bind_rows({}, TypeKind::timestamp, [now = local_statement_time(site)] { return now; });
      }});
  registry.add(ScalarFunction{{{"current_date"},
                               "current_date",
                               "The date on which the statement started, in the session's time zone."},
                              [](const CallSite& site) {
                                return bind_rows(
                                    {}, TypeKind::date,
                                    [today = days_from_nanos(local_statement_time(site))] { return today; });
                              }});
  add_strict(registry,
             {{"from_utc_timestamp"},
              "from_utc_timestamp(timestamp, zone)",
              "What the zone's clocks show at this time in UTC. An integer counts milliseconds since 1970."},
             [](const CallSite& site) { return bind_zone_shift(site, &TimeZone::to_local); });
  add_strict(registry,
             {{"to_utc_timestamp"},
              "to_utc_timestamp(timestamp, zone)",
              "The time in UTC at which the zone's clocks show this timestamp."},
             [](const CallSite& site) { return bind_zone_shift(site, &TimeZone::to_utc); });
  add_strict(registry,
             {{"to_epoch_milli"}, "to_epoch_milli(timestamp)", "The milliseconds since 1970 began in UTC."},
             [](const CallSite& site) {
               require_argument_count(site, 1);
               require_time(site, 0);
               return bind_rows({instant_parameter(site)}, TypeKind::bigint, [](Int128 nanos) {
                 return static_cast<int64_t>(floor_divide(nanos, nanos_per_milli));
               });
             });
}

}  // namespace hq
