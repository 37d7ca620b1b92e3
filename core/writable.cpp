#include "core/writable.hpp"

#include <bit>

#include "core/calendar.hpp"
#include "core/error.hpp"

namespace hq {
namespace {

constexpr int low_second_bits = 31;

int64_t reverse_nine_digits(int64_t number) {
  int64_t reversed = 0;
  for (int digit = 0; digit < 9; ++digit, number /= 10) {
    reversed = (reversed * 10) + (number % 10);
  }
  return reversed;
}

}  // namespace

void append_big_endian(std::string& out, Int128 value, size_t size) {
  while (size-- > 0) {
    out += static_cast<char>(value >> (8 * size));
  }
}

size_t big_integer_size(Int128 value) {
  size_t size = 1;
  while (value >> ((8 * size) - 1) != 0 && value >> ((8 * size) - 1) != -1) {
    ++size;
  }
  return size;
}

void append_vlong(std::string& out, int64_t value) {
  if (value >= -112 && value <= 127) {
    out += static_cast<char>(value);
    return;
  }
  const auto magnitude = static_cast<uint64_t>(value < 0 ? ~value : value);
  const int size = (static_cast<int>(std::bit_width(magnitude)) + 7) / 8;
  out += static_cast<char>((value < 0 ? -120 : -112) - size);
  append_big_endian(out, magnitude, static_cast<size_t>(size));
}

void append_counted(std::string& out, std::string_view bytes) {
  append_vlong(out, std::ssize(bytes));
  out += bytes;
}

void append_binary_timestamp(std::string& out, Int128 nanos) {
  const auto seconds = static_cast<int64_t>(floor_divide(nanos, nanos_per_second));
  const int64_t fraction = reverse_nine_digits(floor_modulo(nanos, nanos_per_second));
  const bool is_far = seconds < 0 || seconds > INT32_MAX;
  if (!is_far && fraction == 0) {
    append_big_endian(out, seconds, 4);
    return;
  }
  append_big_endian(out, seconds | (int64_t{1} << low_second_bits), 4);
  append_vlong(out, is_far ? ~fraction : fraction);
  if (is_far) {
    append_vlong(out, seconds >> low_second_bits);
  }
}

Int128 ByteCursor::take_timestamp() {
  // Room for more than a million years on either side.
  constexpr int64_t most_high_bits = int64_t{1} << 14;
  const int64_t first = take_big_endian(4);
  const int64_t second = first < 0 ? take_vlong() : 0;
  const int64_t high = second < 0 ? take_vlong() : 0;
  const int64_t fraction = second < 0 ? ~second : second;
  if (fraction >= nanos_per_second || high > most_high_bits || high < -most_high_bits) {
    throw execution_error("a timestamp is out of range");
  }
  return (Int128{high << low_second_bits | (first & INT32_MAX)} * nanos_per_second) +
         reverse_nine_digits(fraction);
}

void ByteCursor::throw_overrun() {
  throw execution_error("a value is longer than the bytes that hold it");
}

int64_t ByteCursor::take_long_vlong(int64_t first) {
  uint64_t magnitude = 0;
  for (const char byte : take(vlong_size(static_cast<char>(first)) - 1)) {
    magnitude = magnitude << 8 | static_cast<uint8_t>(byte);
  }
  return static_cast<int64_t>(first < -120 ? ~magnitude : magnitude);
}

}  // namespace hq
