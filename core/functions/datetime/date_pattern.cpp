#include "core/functions/datetime/date_pattern.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/calendar.hpp"

namespace hq {
namespace {

constexpr std::string_view pattern_letters = "GyYMLwWDdFEuaHkKhmsSzZX";

void append_padded(std::string& out, int64_t value, size_t width) {
  if (width == 2 && value >= 0 && value < 100) {
    out += static_cast<char>('0' + (value / 10));
    out += static_cast<char>('0' + (value % 10));
    return;
  }
  const fmt::format_int digits(value);
  out.append(width - std::min(width, digits.size()), '0');
  out.append(digits.data(), digits.size());
}

void append_name(std::string& out, std::string_view name, size_t count) {
  out += count >= 4 ? name : name.substr(0, 3);
}

/// Years before 1 count backwards, in the era BC.
void append_year(std::string& out, int64_t year, size_t count) {
  const int64_t of_era = year > 0 ? year : 1 - year;
  append_padded(out, count == 2 ? of_era % 100 : of_era, count);
}

int64_t week_year(int64_t days) {
  return civil_from_days(start_of_us_week(days) + 6).year;
}

int64_t week_number(int64_t days, int64_t first_day) {
  return ((days - start_of_us_week(first_day)) / 7) + 1;
}

int64_t numeric_field(char letter, const CivilTime& time, int64_t days) {
  switch (letter) {
    case 'd':
      return time.date.day;
    case 'H':
      return time.hour;
    case 'k':
      return time.hour == 0 ? 24 : time.hour;
    case 'K':
      return time.hour % 12;
    case 'h':
      return ((time.hour + 11) % 12) + 1;
    case 'm':
      return time.minute;
    case 's':
      return time.second;
    case 'S':
      return time.nanosecond / nanos_per_milli;
    case 'D':
      return days - days_from_civil({time.date.year, 1, 1}) + 1;
    case 'F':
      return (time.date.day + 6) / 7;
    case 'u':
      return iso_weekday(days);
    case 'w':
      return week_number(days, days_from_civil({week_year(days), 1, 1}));
    case 'W':
      return week_number(days, days - time.date.day + 1);
    default:
      return time.date.month;
  }
}

void append_part(std::string& out, const DatePattern::Part& part, const CivilTime& time, int64_t days) {
  switch (part.letter) {
    case 0:
      out += part.literal;
      break;
    case 'G':
      out += time.date.year > 0 ? "AD" : "BC";
      break;
    case 'y':
      append_year(out, time.date.year, part.count);
      break;
    case 'Y':
      append_year(out, week_year(days), part.count);
      break;
    case 'E':
      append_name(out, weekday_names[static_cast<size_t>(iso_weekday(days) - 1)], part.count);
      break;
    case 'a':
      out += time.hour < 12 ? "AM" : "PM";
      break;
    case 'z':
      out += part.count >= 4 ? "Coordinated Universal Time" : "UTC";
      break;
    case 'Z':
      out += "+0000";
      break;
    case 'X':
      out += 'Z';
      break;
    default:
      if ((part.letter == 'M' || part.letter == 'L') && part.count >= 3) {
        append_name(out, month_names[static_cast<size_t>(time.date.month - 1)], part.count);
      } else {
        append_padded(out, numeric_field(part.letter, time, days), part.count);
      }
  }
}

}  // namespace

std::optional<DatePattern> DatePattern::compile(std::string_view text) {
  DatePattern pattern;
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (text.substr(i).starts_with("''")) {
      pattern.add_literal(text[i++]);
    } else if (c == '\'') {
      quoted = !quoted;
    } else if (quoted || ((c < 'a' || c > 'z') && (c < 'A' || c > 'Z'))) {
      pattern.add_literal(c);
    } else {
      const size_t count = std::min(text.find_first_not_of(c, i), text.size()) - i;
      if (pattern_letters.find(c) == std::string_view::npos || (c == 'X' && count > 3)) {
        return std::nullopt;
      }
      pattern.parts_.push_back({c, count});
      i += count - 1;
    }
  }
  return quoted ? std::nullopt : std::optional(std::move(pattern));
}

void DatePattern::add_literal(char c) {
  if (parts_.empty() || parts_.back().letter != 0) {
    parts_.emplace_back();
  }
  parts_.back().literal += c;
}

bool DatePattern::uses(char letter) const {
  return std::ranges::find(parts_, letter, &Part::letter) != parts_.end();
}

void DatePattern::format(std::string& out, Int128 nanos) const {
  const CivilTime time = civil_from_nanos(nanos);
  const int64_t days = days_from_civil(time.date);
  for (const Part& part : parts_) {
    append_part(out, part, time, days);
  }
}

std::string invalid_pattern_message(std::string_view pattern) {
  return fmt::format(
      "Invalid date pattern '{}': letters other than {} must stand between a pair of single quotes", pattern,
      pattern_letters);
}

int64_t start_of_us_week(int64_t days) {
  return days - (iso_weekday(days) % 7);
}

}  // namespace hq
