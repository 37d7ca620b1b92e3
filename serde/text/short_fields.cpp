#include "serde/text/short_fields.hpp"

#include <algorithm>
#include <numeric>

#include "core/decimal.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace hq {
namespace {

size_t list_rest(size_t begin, size_t end, uint32_t* others) {
  std::iota(others, others + (end - begin), static_cast<uint32_t>(begin));
  return end - begin;
}

#if defined(__x86_64__)

#define HQ_LANES __attribute__((target("avx2"), always_inline)) inline

/// A field a lane. Operators work lane by lane, and a comparison gives all ones or zero.
using Lanes = __m256i;
constexpr size_t lane_count = 4;
constexpr int64_t zero_digits = 0x3030303030303030;
constexpr int64_t nine_digits = 0x0909090909090909;

HQ_LANES Lanes lanes_of(int64_t value) {
  return _mm256_set1_epi64x(value);
}

HQ_LANES Lanes shift_right(Lanes lanes, int bits) {
  return _mm256_srli_epi64(lanes, bits);
}

/// Both sides fit 32 bits.
HQ_LANES Lanes times(Lanes lanes, int64_t factor) {
  return _mm256_mul_epu32(lanes, lanes_of(factor));
}

/// Not zero where a byte is above its limit.
HQ_LANES Lanes excess(Lanes bytes, int64_t limits) {
  return _mm256_subs_epu8(bytes, lanes_of(limits));
}

/// Four numbers of 16 bits from eight digits.
HQ_LANES Lanes join_digit_pairs(Lanes digits) {
  return _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
}

HQ_LANES Lanes sizes_of(const FieldSpan* fields) {
  const Lanes spans = _mm256_loadu_si256(reinterpret_cast<const Lanes*>(fields));
  return (shift_right(spans, 32) - spans - 1) & UINT32_MAX;
}

/// The sixteen bytes that end each of two fields.
HQ_LANES Lanes ends_of(const char* text, FieldSpan low, FieldSpan high) {
  return _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(text + high.end - 16),
                             reinterpret_cast<const __m128i*>(text + low.end - 16));
}

struct ParsedLanes {
  Lanes values;
  /// Not zero where the value is none.
  Lanes faults;
};

class ShortNumbers {
 public:
  static constexpr int max_scale = 6;

  explicit ShortNumbers(const Type& type) {
    if (!type.is(TypeKind::decimal)) {
      largest_ = type.is(TypeKind::tinyint) ? INT8_MAX : type.is(TypeKind::smallint) ? INT16_MAX : INT32_MAX;
      return;
    }
    largest_ = static_cast<int64_t>(power_of_ten(std::min(type.precision(), 8))) - 1;
    if (type.scale() > 0) {
      const int point_shift = 8 * (7 - type.scale());
      least_size_ = type.scale() + 2;
      zeros_ ^= int64_t{'.' ^ '0'} << point_shift;
      limits_ ^= int64_t{9} << point_shift;
      whole_part_ = (int64_t{1} << point_shift) - 1;
    }
  }

  HQ_LANES ParsedLanes parse(Lanes /*before*/, Lanes last, Lanes sizes) const {
    Lanes digits = (last ^ zeros_) & _mm256_sllv_epi64(lanes_of(-1), 64 - (sizes << 3));
    const Lanes faults = excess(digits, limits_) | (sizes > 8) | (sizes < least_size_);
    // The whole part moves up to where the point was.
    digits = (digits & ~whole_part_) | (digits & whole_part_) << 8;
    const Lanes fours = _mm256_madd_epi16(join_digit_pairs(digits), _mm256_set1_epi32(1 << 16 | 100));
    const Lanes values = times(fours, 10'000) + shift_right(fours, 32);
    return {values, faults | (values > largest_)};
  }

 private:
  int64_t largest_ = 0;
  int64_t least_size_ = 1;
  int64_t zeros_ = zero_digits;
  int64_t limits_ = nine_digits;
  int64_t whole_part_ = 0;
};

/// From 1901 to 2099, where every fourth year is a leap year. February 29 is left to others.
struct ShortDates {
  HQ_LANES static Lanes by_month(__m128i table, Lanes months) {
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), months);
  }

  HQ_LANES static ParsedLanes parse(Lanes before, Lanes last, Lanes sizes) {
    constexpr int64_t first_day = -25'202;  // 1901-01-01
    const Lanes century = shift_right(before ^ zero_digits, 48);
    const Lanes rest = last ^ 0x30302d30302d3030;  // yy-mm-dd
    const Lanes pairs = join_digit_pairs(century | (rest & 0xffff) << 16 | (rest & 0xffff000000) << 8 |
                                         (rest & -(int64_t{1} << 48)));
    const Lanes years = _mm256_madd_epi16(pairs, lanes_of(1 << 16 | 100)) - 1901;
    const Lanes months = shift_right(pairs, 32) & 0xff;
    const Lanes days = shift_right(pairs, 48);

    const Lanes lengths =
        by_month(_mm_setr_epi8(0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 0, 0, 0), months);
    const Lanes faults = excess(century, nine_digits) | excess(rest, 0x0909000909000909) | (sizes ^ 10) |
                         excess(years, 198) | excess(months, 12) | (days > lengths) | (days == 0);
    // The days that the months before have beyond 28 each.
    const Lanes surplus =
        by_month(_mm_setr_epi8(0, 0, 3, 3, 6, 8, 11, 13, 16, 19, 21, 24, 26, 0, 0, 0), months);
    const Lanes leap_days = shift_right(years - (months > 2), 2);
    return {times(years, 365) + leap_days + times(months, 28) + surplus + days + (first_day - 28 - 1),
            faults};
  }
};

template <class Parser>
__attribute__((target("avx2"))) size_t parse_lanes(const Parser parser, const char* text,
                                                   std::span<const FieldSpan> fields, int64_t* values,
                                                   uint32_t* others) {
  size_t other_count = 0;
  size_t at = 0;
  for (; at + lane_count <= fields.size(); at += lane_count) {
    const FieldSpan* four = &fields[at];
    const Lanes even = ends_of(text, four[0], four[2]);
    const Lanes odd = ends_of(text, four[1], four[3]);
    const ParsedLanes parsed =
        parser.parse(_mm256_unpacklo_epi64(even, odd), _mm256_unpackhi_epi64(even, odd), sizes_of(four));
    _mm256_storeu_si256(reinterpret_cast<Lanes*>(values + at), parsed.values);
    if (_mm256_testz_si256(parsed.faults, parsed.faults) == 0) [[unlikely]] {
      for (size_t lane = 0; lane < lane_count; ++lane) {
        others[other_count] = static_cast<uint32_t>(at + lane);
        other_count += parsed.faults[lane] != 0 ? 1 : 0;
      }
    }
  }
  return other_count + list_rest(at, fields.size(), others + other_count);
}

#endif

}  // namespace

size_t parse_short_fields([[maybe_unused]] const Type& type, [[maybe_unused]] const char* text,
                          std::span<const FieldSpan> fields, [[maybe_unused]] int64_t* values,
                          uint32_t* others) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) {
    if (type.is(TypeKind::date)) {
      return parse_lanes(ShortDates(), text, fields, values, others);
    }
    if (type.scale() <= ShortNumbers::max_scale) {
      return parse_lanes(ShortNumbers(type), text, fields, values, others);
    }
  }
#endif
  return list_rest(0, fields.size(), others);
}

}  // namespace hq
