// Numbers and bytes written in other bases.
#include <algorithm>
#include <cstdlib>

#include "core/ascii.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/math/families.hpp"
#include "core/functions/strict_function.hpp"

namespace hq {
namespace {

constexpr std::string_view base_digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr uint64_t greatest_base = base_digits.size();

/// `greatest_base` for what is no digit in any base.
uint64_t digit_value(char c) {
  if (is_digit(c)) {
    return static_cast<uint64_t>(c - '0');
  }
  const int lower = c | 0x20;
  return lower >= 'a' && lower <= 'z' ? static_cast<uint64_t>(lower - 'a' + 10) : greatest_base;
}

void append_in_base(std::string& out, uint64_t value, uint64_t base) {
  const auto start = static_cast<ptrdiff_t>(out.size());
  do {
    out += base_digits[value % base];
    value /= base;
  } while (value != 0);
  std::reverse(out.begin() + start, out.end());
}

/// Stops at the first character that is no digit. Too large a number reads as the largest.
uint64_t read_in_base(std::string_view text, uint64_t base) {
  uint64_t value = 0;
  for (const char c : text) {
    if (digit_value(c) >= base) {
      break;
    }
    if (__builtin_mul_overflow(value, base, &value) ||
        __builtin_add_overflow(value, digit_value(c), &value)) {
      return UINT64_MAX;
    }
  }
  return value;
}

bool append_converted(std::string& out, std::string_view text, int64_t from, int64_t to) {
  const auto is_base = [](int64_t base) { return base >= 2 && base <= int64_t{greatest_base}; };
  if (text.empty() || !is_base(from) || !is_base(std::abs(to))) {
    return false;
  }
  const bool negative = text.starts_with('-');
  uint64_t value = read_in_base(text.substr(negative ? 1 : 0), static_cast<uint64_t>(from));
  const bool has_top_bit = value > INT64_MAX;
  if (to > 0 && negative) {
    value = has_top_bit ? UINT64_MAX : 0 - value;
  } else if (to < 0 && (negative || has_top_bit)) {
    out += '-';
    value = has_top_bit ? 0 - value : value;
  }
  append_in_base(out, value, static_cast<uint64_t>(std::abs(to)));
  return true;
}

BoundScalar bind_hex(const CallSite& site) {
  require_argument_count(site, 1);
  const Type& type = require_primitive(site, 0);
  if (type.is_integral()) {
    return bind_rows({type}, TypeKind::string, [](std::string& out, int64_t value) {
      append_in_base(out, static_cast<uint64_t>(value), 16);
    });
  }
  return bind_rows({type.is(TypeKind::binary) ? type : TypeKind::string}, TypeKind::string,
                   [](std::string& out, std::string_view bytes) {
                     for (const char byte : bytes) {
                       out += base_digits[static_cast<uint8_t>(byte) / 16U];
                       out += base_digits[static_cast<uint8_t>(byte) % 16U];
                     }
                   });
}

bool append_unhexed(std::string& out, std::string_view text) {
  if (std::ranges::any_of(text, [](char c) { return digit_value(c) >= 16; })) {
    return false;
  }
  for (size_t width = 2 - (text.size() % 2); !text.empty(); text.remove_prefix(width), width = 2) {
    out += static_cast<char>(read_in_base(text.substr(0, width), 16));
  }
  return true;
}

}  // namespace

void add_base_conversions(FunctionRegistry& registry) {
  add_scalar(registry, {{"bin"}, "bin(n)", "A bigint in binary digits."},
             {{TypeKind::bigint}, TypeKind::string},
             [](std::string& out, int64_t value) { append_in_base(out, static_cast<uint64_t>(value), 2); });
  add_strict(registry,
             {{"hex"}, "hex(x)", "An integer, or the bytes of text or a binary, in hexadecimal digits."},
             bind_hex);
  add_scalar(registry,
             {{"unhex"}, "unhex(text)", "The bytes that hexadecimal digits stand for; NULL for other text."},
             {{TypeKind::string}, TypeKind::binary}, append_unhexed);
  add_scalar(registry,
             {{"conv"},
              "conv(number, from, to)",
              "A 64-bit number rewritten from one base, 2 to 36, into another. It is unsigned unless `to` is "
              "negative."},
             {{TypeKind::string, TypeKind::integer, TypeKind::integer}, TypeKind::string}, append_converted);
}

}  // namespace hq
