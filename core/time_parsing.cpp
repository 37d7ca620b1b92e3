// The parsers of text_conversion.hpp for dates, timestamps and intervals.
#include "core/ascii.hpp"
#include "core/calendar.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

/// Reads fields from the front of a text. After a mismatch it stays failed, so callers check once.
class FieldReader {
 public:
  explicit FieldReader(std::string_view text) : rest_(trim(text)) {}

  std::string_view rest() const { return rest_; }
  bool failed() const { return failed_; }
  bool finished() const { return !failed_ && rest_.empty(); }
  bool at_digit(size_t ahead = 0) const { return ahead < rest_.size() && is_digit(rest_[ahead]); }

  bool accept(char c) {
    const bool found = rest_.starts_with(c);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }
  void expect(char c) { failed_ |= !accept(c); }

  int sign() { return !accept('+') && accept('-') ? -1 : 1; }

  int number(size_t most_digits) {
    failed_ |= !at_digit();
    int value = 0;
    for (size_t count = 0; count < most_digits && at_digit(); ++count) {
      value = value * 10 + take_digit();
    }
    return value;
  }

  /// An optional fraction of a second, cut to nanoseconds.
  int nanoseconds() {
    int value = 0;
    if (accept('.')) {
      for (int unit = nanos_per_second / 10; at_digit(); unit /= 10) {
        value += take_digit() * unit;
      }
    }
    return value;
  }

 private:
  int take_digit() {
    const int digit = rest_[0] - '0';
    rest_.remove_prefix(1);
    return digit;
  }

  std::string_view rest_;
  bool failed_ = false;
};

CivilDate read_date(FieldReader& reader) {
  CivilDate date;
  date.year = reader.sign();
  date.year *= reader.number(9);
  reader.expect('-');
  date.month = reader.number(2);
  reader.expect('-');
  date.day = reader.number(2);
  return date;
}

Int128 read_timestamp(FieldReader& reader) {
  CivilTime time{.date = read_date(reader)};
  const bool iso = reader.at_digit(1) && reader.accept('T');
  if (iso || (reader.at_digit(1) && reader.accept(' '))) {
    time.hour = reader.number(2);
    reader.expect(':');
    time.minute = reader.number(2);
    if (!iso || reader.rest().starts_with(':')) {
      reader.expect(':');
      time.second = reader.number(2);
      time.nanosecond = reader.nanoseconds();
    }
  }
  return nanos_from_civil(time);
}

}  // namespace

std::optional<int64_t> parse_date(std::string_view text) {
  FieldReader reader(text);
  const CivilDate date = read_date(reader);
  if (reader.failed() || !(reader.finished() || reader.accept(' ') || reader.accept('T'))) {
    return std::nullopt;
  }
  return days_from_civil(date);
}

std::optional<Int128> parse_timestamp(std::string_view text) {
  FieldReader reader(text);
  const Int128 nanos = read_timestamp(reader);
  if (reader.finished() || (!reader.failed() && TimeZone::find(trim(reader.rest())))) {
    return nanos;
  }
  return std::nullopt;
}

std::optional<Int128> parse_timestamp_local(std::string_view text, const TimeZone& zone) {
  FieldReader reader(text);
  const Int128 nanos = read_timestamp(reader);
  if (reader.failed()) {
    return std::nullopt;
  }
  const std::optional<TimeZone> written = reader.finished() ? zone : TimeZone::find(trim(reader.rest()));
  return written ? std::optional(written->to_utc(nanos)) : std::nullopt;
}

std::optional<int64_t> parse_interval_year_month(std::string_view text) {
  FieldReader reader(text);
  const int sign = reader.sign();
  const int64_t years = reader.number(9);
  reader.expect('-');
  const int months = reader.number(9);
  if (!reader.finished() || months > 11 || years * 12 + months > INT32_MAX) {
    return std::nullopt;
  }
  return sign * (years * 12 + months);
}

std::optional<Int128> parse_interval_day_time(std::string_view text) {
  FieldReader reader(text);
  const int sign = reader.sign();
  const int days = reader.number(9);
  reader.expect(' ');
  const int hours = reader.number(9);
  reader.expect(':');
  const int minutes = reader.number(9);
  reader.expect(':');
  const int seconds = reader.number(9);
  const int nanos = reader.nanoseconds();
  if (!reader.finished() || hours > 23 || minutes > 59 || seconds > 59) {
    return std::nullopt;
  }
  const int64_t of_day =
      hours * nanos_per_hour + minutes * nanos_per_minute + seconds * nanos_per_second + nanos;
  return sign * (nanos_from_days(days) + of_day);
}

}  // namespace hq
