// The printers of text_conversion.hpp for single numbers, times and strings.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "core/calendar.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

void append_padded(std::string& out, uint64_t value, size_t width) {
  std::array<char, 20> digits;
  const auto count =
      static_cast<size_t>(std::to_chars(digits.begin(), digits.end(), value).ptr - digits.data());
  out.append(width - std::min(width, count), '0');
  out.append(digits.data(), count);
}

void append_two_digits(std::string& out, char before, int64_t value) {
  const std::array<char, 3> text = {before, static_cast<char>('0' + value / 10),
                                    static_cast<char>('0' + value % 10)};
  out.append(text.data(), text.size());
}

/// The number `d.ddd * 10^exponent`, without trailing zeros.
struct Digits {
  std::array<char, 32> text;
  size_t count = 0;
  int exponent = 0;
};

template <class Float>
Digits shortest_digits(Float value) {
  Digits digits;
  char* const first = digits.text.data();
  char* const end = std::to_chars(first, digits.text.end(), value, std::chars_format::scientific).ptr;
  char* const mark = std::find(first, end, 'e');
  std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, digits.exponent);
  digits.count = static_cast<size_t>(std::remove(first, mark, '.') - first);
  return digits;
}

/// Java 8 prints a whole number below 2^63 from its exact value, and rounds off only the digits below a
/// quarter of the gap to its neighbours. So the float 2^31 is 2.14748365E9, one digit more than it takes.
template <class Float>
Digits whole_number_digits(Float value) {
  const int spare_bits = std::ilogb(value) - std::numeric_limits<Float>::digits - 1;
  const int dropped = spare_bits > 1 ? digit_count(Int128{1} << spare_bits) - 1 : 0;
  const auto kept = static_cast<uint64_t>(divide_half_up(static_cast<int64_t>(value), power_of_ten(dropped)));
  Digits digits;
  digits.count = static_cast<size_t>(std::to_chars(digits.text.begin(), digits.text.end(), kept).ptr -
                                     digits.text.data());
  digits.exponent = static_cast<int>(digits.count) - 1 + dropped;
  while (digits.count > 1 && digits.text[digits.count - 1] == '0') {
    --digits.count;
  }
  return digits;
}

void append_digits(std::string& out, const Digits& digits) {
  const std::string_view text(digits.text.data(), digits.count);
  const bool scientific = digits.exponent < -3 || digits.exponent >= 7;
  if (!scientific && digits.exponent < 0) {
    out += "0.";
    out.append(static_cast<size_t>(-digits.exponent - 1), '0');
    out += text;
    return;
  }
  const size_t before_point = scientific ? 1 : static_cast<size_t>(digits.exponent) + 1;
  out += text.substr(0, before_point);
  out.append(before_point - std::min(before_point, text.size()), '0');
  out += '.';
  out += text.size() > before_point ? text.substr(before_point) : "0";
  if (scientific) {
    out += 'E';
    append_integer(out, digits.exponent);
  }
}

template <class Float>
void append_floating(std::string& out, Float value) {
  if (std::isnan(value)) {
    out += "NaN";
    return;
  }
  if (std::signbit(value)) {
    out += '-';
    value = -value;
  }
  if (std::isinf(value)) {
    out += "Infinity";
  } else if (value == std::numeric_limits<Float>::denorm_min()) {
    // Java picks the nearest two digits where one would do.
    out += sizeof(Float) == sizeof(double) ? "4.9E-324" : "1.4E-45";
  } else if (value >= 1 && value < 0x1p63 && value == std::trunc(value)) {
    append_digits(out, whole_number_digits(value));
  } else {
    append_digits(out, shortest_digits(value));
  }
}

void append_civil_date(std::string& out, CivilDate date) {
  // Hive prints the year of the era, without the era.
  const int64_t year = date.year > 0 ? date.year : 1 - date.year;
  if (year > 9999) {
    out += '+';
  }
  append_padded(out, static_cast<uint64_t>(year), 4);
  append_two_digits(out, '-', date.month);
  append_two_digits(out, '-', date.day);
}

}  // namespace

void append_integer(std::string& out, int64_t value) {
  std::array<char, 20> digits;
  out.append(digits.data(),
             static_cast<size_t>(std::to_chars(digits.begin(), digits.end(), value).ptr - digits.data()));
}

void append_double(std::string& out, double value) {
  append_floating(out, value);
}

void append_float(std::string& out, float value) {
  append_floating(out, value);
}

void append_decimal(std::string& out, Decimal value) {
  if (value.unscaled < 0) {
    out += '-';
  }
  const auto magnitude = static_cast<UInt128>(value.unscaled < 0 ? -value.unscaled : value.unscaled);
  const auto scale = static_cast<size_t>(value.scale);
  constexpr size_t low_digits = 19;
  constexpr auto low_unit = static_cast<UInt128>(power_of_ten(low_digits));
  if (magnitude < low_unit) {
    append_padded(out, static_cast<uint64_t>(magnitude), scale + 1);
  } else {
    append_padded(out, static_cast<uint64_t>(magnitude / low_unit),
                  std::max(scale + 1, low_digits) - low_digits);
    append_padded(out, static_cast<uint64_t>(magnitude % low_unit), low_digits);
  }
  if (scale > 0) {
    out.insert(out.size() - scale, 1, '.');
  }
}

void append_date(std::string& out, int64_t days) {
  append_civil_date(out, civil_from_days(days));
}

void append_timestamp(std::string& out, Int128 nanos) {
  const CivilTime time = civil_from_nanos(nanos);
  append_civil_date(out, time.date);
  append_two_digits(out, ' ', time.hour);
  append_two_digits(out, ':', time.minute);
  append_two_digits(out, ':', time.second);
  if (time.nanosecond != 0) {
    out += '.';
    append_padded(out, static_cast<uint64_t>(time.nanosecond), 9);
    out.resize(out.find_last_not_of('0') + 1);
  }
}

void append_timestamp_local(std::string& out, Int128 utc_nanos, const TimeZone& zone) {
  append_timestamp(out, zone.to_local(utc_nanos));
  out += utc_nanos % nanos_per_second == 0 ? ".0 " : " ";
  out += zone.name();
}

void append_interval_year_month(std::string& out, int64_t months) {
  out += fmt::format("{}{}-{}", months < 0 ? "-" : "", std::abs(months / 12), std::abs(months % 12));
}

void append_interval_day_time(std::string& out, Int128 nanos) {
  if (nanos < 0) {
    out += '-';
    nanos = -nanos;
  }
  const CivilTime time = civil_from_nanos(nanos % nanos_per_day);
  out += fmt::format("{} {:02}:{:02}:{:02}.{:09}", days_from_nanos(nanos), time.hour, time.minute,
                     time.second, time.nanosecond);
}

void append_json_string(std::string& out, std::string_view text) {
  constexpr std::string_view special = "\"\\\b\f\n\r\t";
  constexpr std::string_view letters = "\"\\bfnrt";
  out += '"';
  for (const char c : text) {
    if (static_cast<unsigned char>(c) >= ' ' && c != '"' && c != '\\') {
      out += c;
    } else if (const size_t found = special.find(c); found != std::string_view::npos) {
      out += '\\';
      out += letters[found];
    } else {
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    }
  }
  out += '"';
}

}  // namespace hq
