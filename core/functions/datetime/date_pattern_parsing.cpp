#include <span>

#include "core/ascii.hpp"
#include "core/calendar.hpp"
#include "core/functions/datetime/date_pattern.hpp"

namespace hq {
namespace {

struct NamedOffset {
  std::string_view name;
  int minutes;
};

constexpr std::array<NamedOffset, 36> zone_abbreviations = {{
    {"UTC", 0},
    {"Coordinated Universal Time", 0},
    {"Greenwich Mean Time", 0},
    {"PST", -480},
    {"PDT", -420},
    {"MST", -420},
    {"MDT", -360},
    {"CST", -360},
    {"CDT", -300},
    {"EST", -300},
    {"EDT", -240},
    {"AKST", -540},
    {"AKDT", -480},
    {"HST", -600},
    {"Pacific Standard Time", -480},
    {"Pacific Daylight Time", -420},
    {"Mountain Standard Time", -420},
    {"Mountain Daylight Time", -360},
    {"Central Standard Time", -360},
    {"Central Daylight Time", -300},
    {"Eastern Standard Time", -300},
    {"Eastern Daylight Time", -240},
    {"WEST", 60},
    {"WET", 0},
    {"BST", 60},
    {"CEST", 120},
    {"CET", 60},
    {"EEST", 180},
    {"EET", 120},
    {"MSK", 180},
    {"HKT", 480},
    {"SGT", 480},
    {"JST", 540},
    {"KST", 540},
    {"AEST", 600},
    {"AEDT", 660},
}};

/// What the text has given so far.
struct ParsedFields {
  CivilTime time;
  bool before_christ = false;
  bool has_week_year = false;
  /// The letter of the field that places the day: `d`, `D`, `w`, `W` or `F`; 0 if there was none.
  char day_letter = 0;
  int day_number = 1;
  std::optional<int> week_of_year;
  /// 0 for Sunday.
  std::optional<int> weekday;
  std::optional<int> hour_of_day;
  std::optional<int> hour_of_half_day;
  std::optional<int> half_day;
  int millisecond = 0;
  int offset_minutes = 0;

  int64_t days() const {
    const int64_t year = before_christ ? 1 - time.date.year : time.date.year;
    const int64_t new_year = days_from_civil({year, 1, 1});
    const int64_t first = days_from_civil({year, time.date.month, 1});
    const auto in_week = [&](int64_t start, int64_t week) {
      return start_of_us_week(start) + (7 * (week - 1)) + weekday.value_or(0);
    };
    if (has_week_year || day_letter == 'w') {
      return in_week(new_year, week_of_year.value_or(1));
    }
    if (day_letter == 'W') {
      return in_week(first, day_number);
    }
    if (day_letter == 'F' || (day_letter == 0 && weekday)) {
      return first + floor_modulo(weekday.value_or(0) - iso_weekday(first), 7) +
             (7 * (int64_t{day_number} - 1));
    }
    return (day_letter == 'D' ? new_year : first) + day_number - 1;
  }

  bool in_range() const {
    const auto within = [](int value, int least, int most) { return value >= least && value <= most; };
    return within(time.date.month, 1, 12) &&
           (day_letter != 'd' || within(day_number, 1, days_in_month(time.date.year, time.date.month))) &&
           within(hour_of_day.value_or(0), 0, 23) && within(hour_of_half_day.value_or(0), 0, 11) &&
           within(time.minute, 0, 59) && within(time.second, 0, 59);
  }

  Int128 nanos() const {
    const int64_t hour = hour_of_day && !(hour_of_half_day && half_day)
                             ? *hour_of_day
                             : int64_t{hour_of_half_day.value_or(0)} + (12 * int64_t{half_day.value_or(0)});
    const int64_t seconds = (((hour * 60) + time.minute - offset_minutes) * 60) + time.second;
    return nanos_from_days(days()) + (((Int128{seconds} * 1000) + millisecond) * nanos_per_milli);
  }
};

class PatternReader {
 public:
  PatternReader(std::string_view text, int64_t this_year) : rest_(text), this_year_(this_year) {}

  /// A field that `abuts` the next takes only as many characters as it has letters.
  bool read(const DatePattern::Part& part, bool abuts) {
    if (part.letter == 0) {
      const bool found = rest_.starts_with(part.literal);
      rest_.remove_prefix(found ? part.literal.size() : 0);
      return found;
    }
    switch (part.letter) {
      case 'G':
        fields_.before_christ = accept_word("BC");
        return fields_.before_christ || accept_word("AD");
      case 'a':
        fields_.half_day = accept_word("PM") ? 1 : 0;
        return fields_.half_day == 1 || accept_word("AM");
      case 'E':
        return store('u', read_name(weekday_names));
      case 'z':
      case 'Z':
        return read_zone();
      case 'X':
        return accept_word("Z") || read_offset(part.count >= 2, part.count == 3);
      default:
        if ((part.letter == 'M' || part.letter == 'L') && part.count >= 3) {
          return store('M', read_name(month_names));
        }
        return read_numeric_field(part, abuts ? part.count : rest_.size());
    }
  }

  bool read_fraction(size_t most_digits) {
    size_t count = 0;
    for (int unit = 100; count < std::min(most_digits, rest_.size()) && is_digit(rest_[count]); unit /= 10) {
      fields_.millisecond += (rest_[count++] - '0') * unit;
    }
    rest_.remove_prefix(count);
    return count > 0;
  }

  bool is_complete_and_in_range() const { return rest_.empty() && fields_.in_range(); }
  Int128 result() const { return fields_.nanos(); }

 private:
  bool accept_word(std::string_view word) {
    const bool found = equals_ignoring_case(rest_.substr(0, word.size()), word);
    rest_.remove_prefix(found ? word.size() : 0);
    return found;
  }

  /// Counts from 1.
  std::optional<int> read_name(std::span<const std::string_view> names) {
    for (size_t i = 0; i < names.size(); ++i) {
      if (accept_word(names[i]) || accept_word(names[i].substr(0, 3))) {
        return static_cast<int>(i + 1);
      }
    }
    return std::nullopt;
  }

  /// Wraps round, as Java's `intValue` does.
  std::optional<int> read_digits(size_t least, size_t most) {
    uint32_t value = 0;
    size_t count = 0;
    for (; count < std::min(most, rest_.size()) && is_digit(rest_[count]); ++count) {
      value = (value * 10) + static_cast<uint32_t>(rest_[count] - '0');
    }
    rest_.remove_prefix(count);
    return count >= least ? std::optional(static_cast<int>(value)) : std::nullopt;
  }

  bool read_numeric_field(const DatePattern::Part& part, size_t width) {
    if (width > rest_.size()) {
      return false;
    }
    const size_t blanks = std::min(rest_.find_first_not_of(" \t"), width);
    rest_.remove_prefix(blanks);
    width -= blanks;
    const bool negative = width > 0 && rest_.starts_with('-');
    rest_.remove_prefix(negative ? 1 : 0);
    const size_t before = rest_.size();
    std::optional<int> value = read_digits(1, negative ? width - 1 : width);
    if (value && negative) {
      value = static_cast<int>(-int64_t{*value});
    } else if (value && (part.letter == 'y' || part.letter == 'Y') && part.count <= 2 &&
               before - rest_.size() == 2) {
      const int64_t earliest = this_year_ - 80;
      value = static_cast<int>(earliest + 1 + floor_modulo(*value - earliest - 1, 100));
    }
    return store(part.letter, value);
  }

  bool store(char letter, std::optional<int> value) {
    if (!value) {
      return false;
    }
    switch (letter) {
      case 'y':
      case 'Y':
        fields_.time.date.year = *value;
        fields_.has_week_year = letter == 'Y';
        break;
      case 'M':
      case 'L':
        fields_.time.date.month = *value;
        break;
      case 'u':
        fields_.weekday = static_cast<int>(floor_modulo(*value, 7));
        break;
      case 'H':
      case 'k':
        fields_.hour_of_day = letter == 'k' && *value == 24 ? 0 : *value;
        break;
      case 'K':
      case 'h':
        fields_.hour_of_half_day = letter == 'h' && *value == 12 ? 0 : *value;
        break;
      case 'm':
        fields_.time.minute = *value;
        break;
      case 's':
        fields_.time.second = *value;
        break;
      case 'S':
        fields_.millisecond = *value;
        break;
      default:
        store_day(letter, *value);
    }
    return true;
  }

  /// The last such field decides, but a week without a weekday does not displace a day.
  void store_day(char letter, int value) {
    if (letter == 'w') {
      fields_.week_of_year = value;
    }
    if (letter == 'd' || letter == 'D' || fields_.weekday ||
        (fields_.day_letter != 'd' && fields_.day_letter != 'D')) {
      fields_.day_letter = letter;
      fields_.day_number = value;
    }
  }

  bool read_offset(bool has_minutes, bool has_colon, size_t least_hour_digits = 2) {
    const bool negative = accept_word("-");
    if (!negative && !accept_word("+")) {
      return false;
    }
    const int hours = read_digits(least_hour_digits, 2).value_or(24);
    if (has_colon && !accept_word(":")) {
      return false;
    }
    const int minutes = has_minutes ? read_digits(2, 2).value_or(60) : 0;
    fields_.offset_minutes = ((hours * 60) + minutes) * (negative ? -1 : 1);
    return hours < 24 && minutes < 60;
  }

  bool read_zone() {
    const auto at_sign = [&] { return rest_.starts_with('+') || rest_.starts_with('-'); };
    if (at_sign()) {
      return read_offset(true, false);
    }
    if (accept_word("GMT")) {
      return !at_sign() || read_offset(true, true, 1);
    }
    for (const auto& [name, minutes] : zone_abbreviations) {
      if (accept_word(name)) {
        fields_.offset_minutes = minutes;
        return true;
      }
    }
    return false;
  }

  std::string_view rest_;
  int64_t this_year_;
  ParsedFields fields_;
};

}  // namespace

std::optional<Int128> DatePattern::parse(std::string_view text, int64_t this_year, Match match) const {
  PatternReader reader(text, this_year);
  for (size_t i = 0; i < parts_.size(); ++i) {
    const Part& part = parts_[i];
    const bool abuts = i + 1 < parts_.size() && parts_[i + 1].letter != 0;
    if (match == Match::strict && part.letter == 'S' ? !reader.read_fraction(part.count)
                                                     : !reader.read(part, abuts)) {
      return std::nullopt;
    }
  }
  if (parts_.empty() || (match == Match::strict && !reader.is_complete_and_in_range())) {
    return std::nullopt;
  }
  return reader.result();
}

}  // namespace hq
