#include "core/time_zone.hpp"

#include <cctz/time_zone.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "core/ascii.hpp"
#include "core/calendar.hpp"
#include "core/error.hpp"
#include "core/settings.hpp"

namespace hq {

struct TimeZone::Rules {
  std::string name;
  cctz::time_zone zone;
};

namespace {

/// Java's three-letter names that the system's database lacks.
constexpr std::array<std::pair<std::string_view, std::string_view>, 25> short_names = {{
    {"ACT", "Australia/Darwin"},
    {"AET", "Australia/Sydney"},
    {"AGT", "America/Argentina/Buenos_Aires"},
    {"ART", "Africa/Cairo"},
    {"AST", "America/Anchorage"},
    {"BET", "America/Sao_Paulo"},
    {"BST", "Asia/Dhaka"},
    {"CAT", "Africa/Harare"},
    {"CNT", "America/St_Johns"},
    {"CST", "America/Chicago"},
    {"CTT", "Asia/Shanghai"},
    {"EAT", "Africa/Addis_Ababa"},
    {"ECT", "Europe/Paris"},
    {"IET", "America/Indiana/Indianapolis"},
    {"IST", "Asia/Kolkata"},
    {"JST", "Asia/Tokyo"},
    {"MIT", "Pacific/Apia"},
    {"NET", "Asia/Yerevan"},
    {"NST", "Pacific/Auckland"},
    {"PLT", "Asia/Karachi"},
    {"PNT", "America/Phoenix"},
    {"PRT", "America/Puerto_Rico"},
    {"PST", "America/Los_Angeles"},
    {"SST", "Pacific/Guadalcanal"},
    {"VST", "Asia/Ho_Chi_Minh"},
}};

std::optional<int> two_digits_at_most(std::string_view text) {
  if (text.empty() || text.size() > 2 || !std::ranges::all_of(text, is_digit)) {
    return std::nullopt;
  }
  return text.size() == 1 ? text[0] - '0' : (text[0] - '0') * 10 + text[1] - '0';
}

/// `+8`, `-0530`, `+1:00` or `-04:30:00`, in minutes.
std::optional<int> parse_offset(std::string_view text) {
  if (!text.starts_with('+') && !text.starts_with('-')) {
    return std::nullopt;
  }
  std::string_view hour_text = text.substr(1);
  std::string_view minute_text = "0";
  if (const size_t colon = hour_text.find(':'); colon != std::string_view::npos) {
    minute_text = hour_text.substr(colon + 1);
    hour_text = hour_text.substr(0, colon);
    minute_text.remove_suffix(minute_text.size() == 5 && minute_text.ends_with(":00") ? 3 : 0);
  } else if (hour_text.size() > 2) {
    minute_text = hour_text.substr(hour_text.size() - 2);
    hour_text.remove_suffix(2);
  }
  const std::optional<int> hours = two_digits_at_most(hour_text);
  const std::optional<int> minutes = two_digits_at_most(minute_text);
  if (!hours || !minutes || *hours > 23 || *minutes > 59) {
    return std::nullopt;
  }
  return (*hours * 60 + *minutes) * (text[0] == '-' ? -1 : 1);
}

/// The name becomes a path under the database's folder, and must stay there.
bool is_region_name(std::string_view name) {
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  return !name.empty() && is_capital(name[0]) && std::ranges::all_of(name, [&](char c) {
    return is_capital(c) || (c >= 'a' && c <= 'z') || is_digit(c) || c == '/' || c == '_' || c == '-' ||
           c == '+';
  });
}

std::string system_zone_name() {
  std::string name;
  if (const char* variable = std::getenv("TZ")) {
    name = variable + (variable[0] == ':' ? 1 : 0);
  } else {
    std::error_code ignored;
    name = std::filesystem::read_symlink("/etc/localtime", ignored).string();
  }
  constexpr std::string_view folder = "zoneinfo/";
  const size_t found = name.rfind(folder);
  return found == std::string::npos ? name : name.substr(found + folder.size());
}

cctz::time_point<cctz::seconds> instant(int64_t seconds) {
  return cctz::time_point<cctz::seconds>(cctz::seconds(seconds));
}

int64_t whole_seconds(Int128 nanos) {
  return static_cast<int64_t>(floor_divide(nanos, nanos_per_second));
}

}  // namespace

std::optional<TimeZone> TimeZone::find(std::string_view name) {
  const auto make = [](std::string_view shown, cctz::time_zone zone) {
    return TimeZone(std::make_shared<const Rules>(Rules{std::string(shown), zone}));
  };
  if (name == "UTC" || name == "GMT" || name == "UT" || name == "Z") {
    return make(name, cctz::utc_time_zone());
  }
  const size_t prefix = name.starts_with("GMT") || name.starts_with("UTC") ? 3 : 0;
  if (const std::optional<int> minutes = parse_offset(name.substr(prefix))) {
    return make(fmt::format("{}{}{:02}:{:02}", name.substr(0, prefix), name[prefix], std::abs(*minutes) / 60,
                            std::abs(*minutes) % 60),
                cctz::fixed_time_zone(cctz::seconds(*minutes * 60)));
  }
  for (const auto& [abbreviation, region] : short_names) {
    if (name == abbreviation) {
      name = region;
    }
  }
  if (cctz::time_zone zone; is_region_name(name) && cctz::load_time_zone(std::string(name), &zone)) {
    return make(name, zone);
  }
  return std::nullopt;
}

TimeZone TimeZone::system() {
  static const TimeZone zone = [] {
    const std::optional<TimeZone> named = find(system_zone_name());
    return named ? *named : TimeZone(std::make_shared<const Rules>(Rules{"LOCAL", cctz::local_time_zone()}));
  }();
  return zone;
}

std::optional<std::string> TimeZone::system_as_variable() {
  const TimeZone zone = system();
  if (zone.name() != "LOCAL") {
    return zone.name();
  }
  cctz::time_zone::civil_transition change;
  const bool is_utc = zone.offset_at(0) == 0 &&
                      !zone.rules_->zone.next_transition(cctz::time_point<cctz::seconds>::min(), &change);
  return is_utc ? std::optional("") : std::nullopt;
}

TimeZone TimeZone::of_session(const Settings& settings) {
  const std::string setting = settings.find("hive.local.time.zone").value_or("");
  const std::string_view name = trim(setting);
  if (name.empty() || equals_ignoring_case(name, "LOCAL")) {
    return system();
  }
  if (const std::optional<TimeZone> zone = find(name)) {
    return *zone;
  }
  throw semantic_error(fmt::format(
      "hive.local.time.zone is '{}', which is no time zone. Use LOCAL, a region such as Europe/Paris, or an "
      "offset such as +01:00",
      name));
}

std::string TimeZone::name() const {
  return rules_ ? rules_->name : "UTC";
}

int TimeZone::offset_at(int64_t utc_seconds) const {
  return rules_ ? rules_->zone.lookup(instant(utc_seconds)).offset : 0;
}

std::string TimeZone::abbreviation_at(int64_t utc_seconds) const {
  if (!rules_ || rules_->name.starts_with("GMT")) {
    return name();
  }
  return rules_->zone.lookup(instant(utc_seconds)).abbr;
}

Int128 TimeZone::to_local(Int128 utc_nanos) const {
  return utc_nanos + Int128{offset_at(whole_seconds(utc_nanos))} * nanos_per_second;
}

Int128 TimeZone::to_utc(Int128 local_nanos) const {
  if (!rules_) {
    return local_nanos;
  }
  const int64_t local = whole_seconds(local_nanos);
  const int64_t utc = rules_->zone.lookup(cctz::civil_second() + local).pre.time_since_epoch().count();
  return local_nanos + Int128{utc - local} * nanos_per_second;
}

}  // namespace hq
