#include "core/utf8.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace hq {
namespace {

constexpr uint64_t high_bits = 0x8080808080808080;
constexpr char32_t first_high_surrogate = 0xD800;
constexpr char32_t first_low_surrogate = 0xDC00;
constexpr char32_t last_surrogate = 0xDFFF;
constexpr char32_t first_supplementary = 0x10000;
constexpr char32_t last_code_point = 0x10FFFF;

uint64_t word_at(std::string_view text, size_t offset) {
  uint64_t word = 0;
  std::memcpy(&word, text.data() + offset, sizeof word);
  return word;
}

bool is_surrogate(char32_t c) {
  return c >= first_high_surrogate && c <= last_surrogate;
}

}  // namespace

bool is_ascii(std::string_view text) {
  uint64_t seen = 0;
  if (text.size() < sizeof seen) {
    for (const char byte : text) {
      seen |= static_cast<uint8_t>(byte);
    }
    return (seen & high_bits) == 0;
  }
  const size_t last = text.size() - sizeof seen;
  for (size_t offset = 0; offset < last; offset += sizeof seen) {
    seen |= word_at(text, offset);
  }
  return ((seen | word_at(text, last)) & high_bits) == 0;
}

std::string_view first_characters(std::string_view text, size_t count) {
  if (count >= text.size() || is_ascii(text.substr(0, count))) {
    return text.substr(0, count);
  }
  size_t end = 0;
  for (; count > 0 && end < text.size(); --count) {
    end = next_character(text, end);
  }
  return text.substr(0, end);
}

char32_t read_code_point(std::string_view text, size_t& offset) {
  const auto lead = static_cast<uint8_t>(text[offset++]);
  const int length = std::countl_one(lead);
  if (length == 0) {
    return lead;
  }
  if (length == 1 || length > 4) {
    return replacement_character;
  }
  char32_t result = lead & (0x7F >> length);
  for (int i = 1; i < length; ++i) {
    if (offset == text.size() || !is_continuation_byte(text[offset])) {
      return replacement_character;
    }
    result = (result << 6) | (text[offset++] & 0x3F);
  }
  constexpr std::array<char32_t, 5> least_by_length = {0, 0, 0x80, 0x800, first_supplementary};
  const bool valid = result >= least_by_length[length] && result <= last_code_point && !is_surrogate(result);
  return valid ? result : replacement_character;
}

std::u32string code_points(std::string_view text) {
  std::u32string result;
  result.reserve(text.size());
  for (size_t offset = 0; offset < text.size();) {
    result += read_code_point(text, offset);
  }
  return result;
}

void append_code_point(std::string& out, char32_t code_point) {
  if (code_point < 0x80) {
    out += static_cast<char>(code_point);
    return;
  }
  const int followers = code_point < 0x800 ? 1 : code_point < first_supplementary ? 2 : 3;
  out += static_cast<char>((0xFF80 >> followers) | (code_point >> (6 * followers)));
  for (int i = followers - 1; i >= 0; --i) {
    out += static_cast<char>(0x80 | ((code_point >> (6 * i)) & 0x3F));
  }
}

std::u16string to_utf16(std::string_view text) {
  std::u16string units;
  units.reserve(text.size());
  for (size_t offset = 0; offset < text.size();) {
    const char32_t c = read_code_point(text, offset);
    if (c < first_supplementary) {
      units += static_cast<char16_t>(c);
    } else {
      units += static_cast<char16_t>(first_high_surrogate + ((c - first_supplementary) >> 10));
      units += static_cast<char16_t>(first_low_surrogate + (c & 0x3FF));
    }
  }
  return units;
}

void append_utf16(std::string& out, std::u16string_view units) {
  for (size_t i = 0; i < units.size(); ++i) {
    const char32_t unit = units[i];
    const char32_t next = i + 1 < units.size() ? units[i + 1] : 0;
    if (!is_surrogate(unit)) {
      append_code_point(out, unit);
    } else if (unit < first_low_surrogate && is_surrogate(next) && next >= first_low_surrogate) {
      append_code_point(out, first_supplementary + ((unit - first_high_surrogate) << 10) + (next & 0x3FF));
      ++i;
    } else {
      out += '?';
    }
  }
}

}  // namespace hq
