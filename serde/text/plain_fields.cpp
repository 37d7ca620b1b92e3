#include "serde/text/plain_fields.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/calendar.hpp"
#include "core/decimal.hpp"
#include "serde/text/short_fields.hpp"

namespace hq {
namespace {

constexpr uint64_t each_byte(uint8_t byte) {
  return uint64_t{0x0101010101010101} * byte;
}

template <class Word>
Word load(const char* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// The last `size` bytes before `end`, 1 to 8 of them, each less '0', behind leading zeros.
uint64_t load_digits(const char* end, uint32_t size) {
  return (load<uint64_t>(end - 8) ^ each_byte('0')) & (~uint64_t{0} << (64 - 8 * size));
}

/// Whether no byte is above its limit. `headroom` has 127 less the limit in each.
bool within_limits(uint64_t bytes, uint64_t headroom) {
  return (((bytes + headroom) | bytes) & each_byte(0x80)) == 0;
}

constexpr uint64_t digit_headroom = each_byte(127 - 9);

/// Joins neighbours into pairs, those into fours, and those into the number.
uint64_t value_of_digits(uint64_t digits) {
  digits = (digits * (10 << 8 | 1)) >> 8 & 0x00ff00ff00ff00ff;
  digits = (digits * (100 << 16 | 1)) >> 16 & 0x0000ffff0000ffff;
  return (digits * (uint64_t{10'000} << 32 | 1)) >> 32;
}

/// Up to 18 digits.
bool parse_digits(const char* begin, uint32_t size, uint64_t& value) {
  value = 0;
  for (uint32_t done = 0, step = (size - 1) % 8 + 1; done < size; step = 8) {
    done += step;
    const uint64_t digits = load_digits(begin + done, step);
    if (!within_limits(digits, digit_headroom)) {
      return false;
    }
    value = value * 100'000'000 + value_of_digits(digits);
  }
  return true;
}

/// Takes a minus sign off a field, and returns -1 if there was one, else 0.
int64_t take_sign(const char*& begin, uint32_t& size) {
  const uint32_t minus = *begin == '-' ? 1 : 0;
  begin += minus;
  size -= minus;
  return -int64_t{minus};
}

int64_t with_sign(uint64_t magnitude, int64_t sign) {
  return (static_cast<int64_t>(magnitude) ^ sign) - sign;
}

uint32_t size_before_point(const char* begin, uint32_t size) {
  return static_cast<uint32_t>(std::find(begin, begin + size, '.') - begin);
}

class IntegerParser {
 public:
  explicit IntegerParser(TypeKind kind)
      : largest_(kind == TypeKind::tinyint    ? INT8_MAX
                 : kind == TypeKind::smallint ? INT16_MAX
                 : kind == TypeKind::integer  ? INT32_MAX
                                              : INT64_MAX) {}

  bool operator()(const char* begin, uint32_t size, int64_t& value) const {
    if (size - 1 < 8) [[likely]] {
      const uint64_t digits = load_digits(begin + size, size);
      if (within_limits(digits, digit_headroom)) [[likely]] {
        const uint64_t magnitude = value_of_digits(digits);
        value = static_cast<int64_t>(magnitude);
        return magnitude <= largest_;
      }
    }
    const int64_t sign = take_sign(begin, size);
    uint64_t magnitude = 0;
    const bool parsed = size - 1 < Type::max_int64_precision && parse_digits(begin, size, magnitude);
    value = with_sign(magnitude, sign);
    return parsed && magnitude <= largest_;
  }

 private:
  uint64_t largest_;
};

class DecimalParser {
 public:
  explicit DecimalParser(const Type& type)
      : scale_(static_cast<uint32_t>(type.scale())),
        limit_(static_cast<uint64_t>(power_of_ten(std::min(type.precision(), Type::max_int64_precision)))) {
    if (scale_ >= 1 && scale_ <= 6) {
      const uint32_t point_shift = 8 * (7 - scale_);
      short_sizes_ = 7 - scale_;
      point_ = uint64_t{'.' ^ '0'} << point_shift;
      headroom_ = digit_headroom | uint64_t{127} << point_shift;
      whole_part_ = (uint64_t{1} << point_shift) - 1;
    }
  }

  bool operator()(const char* begin, uint32_t size, int64_t& value) const {
    const int64_t sign = take_sign(begin, size);
    // The usual case: all fraction digits are written, and the whole field fits a word.
    if (size - scale_ - 2 < short_sizes_) [[likely]] {
      const uint64_t digits = load_digits(begin + size, size) ^ point_;
      if (within_limits(digits, headroom_)) [[likely]] {
        const uint64_t magnitude = value_of_digits((digits & ~whole_part_) | (digits & whole_part_) << 8);
        value = with_sign(magnitude, sign);
        return magnitude < limit_;
      }
    }
    uint64_t magnitude = 0;
    const bool parsed = parse_any_length(begin, size, magnitude);
    value = with_sign(magnitude, sign);
    return parsed && magnitude < limit_;
  }

 private:
  bool parse_any_length(const char* begin, uint32_t size, uint64_t& magnitude) const {
    if (size - 1 > Type::max_int64_precision) {
      return false;
    }
    const uint32_t whole_size =
        size > scale_ && begin[size - scale_ - 1] == '.' ? size - scale_ - 1 : size_before_point(begin, size);
    const uint32_t fraction_size = whole_size == size ? 0 : size - whole_size - 1;
    uint64_t whole = 0;
    uint64_t fraction = 0;
    if (whole_size == 0 || fraction_size > scale_ || whole_size + scale_ > Type::max_int64_precision ||
        !parse_digits(begin, whole_size, whole) ||
        !parse_digits(begin + whole_size + 1, fraction_size, fraction)) {
      return false;
    }
    magnitude = whole * static_cast<uint64_t>(powers_of_ten[scale_]) +
                fraction * static_cast<uint64_t>(powers_of_ten[scale_ - fraction_size]);
    return true;
  }

  uint32_t scale_;
  uint64_t limit_;
  /// How many sizes, from that of `0.00` on, fit a word.
  uint32_t short_sizes_ = 0;
  uint64_t point_ = 0;
  uint64_t headroom_ = 0;
  uint64_t whole_part_ = 0;
};

constexpr uint32_t first_listed_year = 1900;
constexpr uint32_t listed_years = 256;
constexpr uint32_t months_a_row = 16;

/// By year and month: the day before the month's first, times 32, plus its length. 0 for a month that is
/// none.
constexpr auto months = [] {
  std::array<int32_t, size_t{listed_years} * months_a_row> table{};
  int32_t day = -25'568;  // 1899-12-31
  for (uint32_t year = 0; year < listed_years; ++year) {
    for (uint32_t month = 1; month <= 12; ++month) {
      const int length = days_in_month(first_listed_year + year, static_cast<int>(month));
      table[year * months_a_row + month] = day * 32 + length;
      day += length;
    }
  }
  return table;
}();

struct DateParser {
  bool operator()(const char* begin, uint32_t size, int64_t& value) const {
    constexpr uint64_t dashes = uint64_t{0xff} << 32 | uint64_t{0xff} << 56;
    constexpr uint64_t zeros = (each_byte('0') & ~dashes) | (each_byte('-') & dashes);
    const uint64_t digits = load<uint64_t>(begin) ^ zeros;
    const uint32_t day_ones = static_cast<uint8_t>(begin[9] - '0');
    const uint32_t day = static_cast<uint8_t>(begin[8] - '0') * 10U + day_ones;
    const uint64_t pairs = digits * 10 + (digits >> 8);
    const auto year = static_cast<uint32_t>((pairs & 0xff) * 100 + (pairs >> 16 & 0xff)) - first_listed_year;
    const auto month = static_cast<uint32_t>(pairs >> 40 & 0xff);
    if (size != 10 || !within_limits(digits, digit_headroom | (each_byte(127) & dashes)) || day_ones > 9 ||
        year >= listed_years || month >= months_a_row) [[unlikely]] {
      return false;
    }
    const int32_t entry = months[year * months_a_row + month];
    value = (entry >> 5) + int64_t{day};
    return day - 1 < static_cast<uint32_t>(entry & 31);
  }
};

/// Up to fifteen digits and the power of ten are exact as doubles, so one division rounds correctly.
struct DoubleParser {
  bool operator()(const char* begin, uint32_t size, double& value) const {
    constexpr uint32_t exact_digits = 15;
    const int64_t sign = take_sign(begin, size);
    if (size - 1 >= exact_digits) {
      return false;
    }
    const uint32_t whole_size = size_before_point(begin, size);
    const uint32_t fraction_size = whole_size == size ? 0 : size - whole_size - 1;
    const auto unit = static_cast<int64_t>(powers_of_ten[fraction_size]);
    uint64_t whole = 0;
    uint64_t fraction = 0;
    if (whole_size == 0 || !parse_digits(begin, whole_size, whole) ||
        !parse_digits(begin + whole_size + 1, fraction_size, fraction)) {
      return false;
    }
    const int64_t unscaled = static_cast<int64_t>(whole) * unit + static_cast<int64_t>(fraction);
    value = static_cast<double>(unscaled) / static_cast<double>(sign == 0 ? unit : -unit);
    return true;
  }
};

/// `yyyy-MM-dd HH:mm:ss`, and a fraction.
struct TimestampParser {
  bool operator()(const char* begin, uint32_t size, Int128& value) const {
    constexpr uint32_t whole_size = 19;
    constexpr uint32_t nano_digits = 9;
    constexpr uint64_t colons = uint64_t{0xff} << 16 | uint64_t{0xff} << 40;
    constexpr uint64_t zeros = (each_byte('0') & ~colons) | (each_byte(':') & colons);
    const uint32_t fraction_size = size == whole_size ? 0 : size - whole_size - 1;
    int64_t days = 0;
    uint64_t fraction = 0;
    if (fraction_size > nano_digits || !DateParser()(begin, 10, days) || begin[10] != ' ' ||
        (size > whole_size && (fraction_size == 0 || begin[whole_size] != '.')) ||
        !parse_digits(begin + whole_size + 1, fraction_size, fraction)) {
      return false;
    }
    const uint64_t digits = load<uint64_t>(begin + 11) ^ zeros;
    const uint64_t pairs = digits * 10 + (digits >> 8);
    const uint64_t hour = pairs & 0xff;
    const uint64_t minute = pairs >> 24 & 0xff;
    const uint64_t second = pairs >> 48 & 0xff;
    value = nanos_from_days(days) + ((hour * 60 + minute) * 60 + second) * nanos_per_second +
            fraction * powers_of_ten[nano_digits - fraction_size];
    return within_limits(digits, digit_headroom | (each_byte(127) & colons)) && hour < 24 && minute < 60 &&
           second < 60;
  }
};

/// Tries the fields at `places`, and leaves those in it that fail.
template <class Stored, class Parser>
void parse_each(const Parser parse, const char* text, std::span<const FieldSpan> fields, Vector& result,
                Selection& places) {
  Stored* __restrict values = result.mutable_values<Stored>();
  uint32_t* others = places.data();
  size_t other_count = 0;
  for (const uint32_t place : places) {
    if (!parse(text + fields[place].begin(), fields[place].size(), values[place])) [[unlikely]] {
      others[other_count++] = place;
    }
  }
  places.shrink(other_count);
}

}  // namespace

bool has_plain_form(const Type& type) {
  return type.is_integral() || type.is(TypeKind::date) || type.is(TypeKind::float64) ||
         type.is(TypeKind::timestamp) ||
         (type.is(TypeKind::decimal) && type.scale() < Type::max_int64_precision);
}

Vector parse_plain_fields(const Type& type, const char* text, std::span<const FieldSpan> fields,
                          Selection& others) {
  Vector result =
      Vector::allocate(type, type.is(TypeKind::decimal) ? Storage::int64 : type.storage(), fields.size());
  if (result.storage() == Storage::int64) {
    others = Selection(fields.size());
    others.shrink(parse_short_fields(type, text, fields, result.mutable_values<int64_t>(), others.data()));
  } else {
    others = Selection::range(0, fields.size());
  }
  switch (type.kind()) {
    case TypeKind::float64:
      parse_each<double>(DoubleParser(), text, fields, result, others);
      break;
    case TypeKind::timestamp:
      parse_each<Int128>(TimestampParser(), text, fields, result, others);
      break;
    case TypeKind::date:
      parse_each<int64_t>(DateParser(), text, fields, result, others);
      break;
    case TypeKind::decimal:
      parse_each<int64_t>(DecimalParser(type), text, fields, result, others);
      break;
    default:
      parse_each<int64_t>(IntegerParser(type.kind()), text, fields, result, others);
  }
  return result;
}

}  // namespace hq
