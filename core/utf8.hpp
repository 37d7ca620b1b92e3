#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Characters in UTF-8 text. A character starts at each byte that is not a continuation byte, so broken text
// is walked safely too.
namespace hq {

inline constexpr char32_t replacement_character = 0xFFFD;

constexpr bool is_continuation_byte(char byte) {
  return (byte & 0xC0) == 0x80;
}

bool is_ascii(std::string_view text);

/// Where the character after the one at `offset` starts.
inline size_t next_character(std::string_view text, size_t offset) {
  do {
    ++offset;
  } while (offset < text.size() && is_continuation_byte(text[offset]));
  return offset;
}

/// The first `count` characters, or all there are.
std::string_view first_characters(std::string_view text, size_t count);

/// Reads the character at `offset` and moves past it. A broken one reads as `replacement_character`.
char32_t read_code_point(std::string_view text, size_t& offset);
std::u32string code_points(std::string_view text);
void append_code_point(std::string& out, char32_t code_point);

/// As Java holds text.
std::u16string to_utf16(std::string_view text);
/// A surrogate without its partner becomes `?`, as when Java writes UTF-8.
void append_utf16(std::string& out, std::u16string_view units);

}  // namespace hq
