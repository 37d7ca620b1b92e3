#include "core/functions/strings/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "core/utf8.hpp"

namespace hq {
namespace {

constexpr char32_t sharp_s = U'ß';

utf8proc_int32_t code(char32_t c) {
  return static_cast<utf8proc_int32_t>(c);
}

/// Flips the case of the 26 letters from `first` on.
void append_flipped_ascii(std::string& out, std::string_view text, char first) {
  const size_t start = out.size();
  out += text;
  std::transform(text.begin(), text.end(), out.data() + start, [first](char c) {
    return static_cast<char>(static_cast<uint8_t>(c - first) < 26 ? c ^ 0x20 : c);
  });
}

bool is_letter_at(std::string_view text, size_t offset) {
  return offset < text.size() && is_letter(character_class(read_code_point(text, offset)));
}

}  // namespace

CharacterClass character_class(char32_t c) {
  switch (utf8proc_category(code(c))) {
    case UTF8PROC_CATEGORY_LU:
      return CharacterClass::upper_case;
    case UTF8PROC_CATEGORY_LL:
      return CharacterClass::lower_case;
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
      return CharacterClass::other_letter;
    case UTF8PROC_CATEGORY_ND:
      return CharacterClass::digit;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ME:
      return CharacterClass::mark;
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: {
      const bool never_breaks = c == 0xA0 || c == 0x2007 || c == 0x202F;
      return never_breaks ? CharacterClass::other : CharacterClass::whitespace;
    }
    default:
      return (c >= '\t' && c <= '\r') || (c >= 0x1C && c <= 0x1F) ? CharacterClass::whitespace
                                                                  : CharacterClass::other;
  }
}

void append_upper_case(std::string& out, std::string_view text) {
  if (is_ascii(text)) {
    append_flipped_ascii(out, text, 'a');
    return;
  }
  for (size_t offset = 0; offset < text.size();) {
    const char32_t c = read_code_point(text, offset);
    // The small letters that become several capitals are those that fold to several letters.
    std::array<utf8proc_int32_t, 4> letters{};
    utf8proc_ssize_t count = 0;
    if (c >= sharp_s && character_class(c) == CharacterClass::lower_case) {
      count = utf8proc_decompose_char(code(c), letters.data(), letters.size(), UTF8PROC_CASEFOLD, nullptr);
    }
    if (count < 2) {
      letters[0] = code(c);
      count = 1;
    }
    for (utf8proc_ssize_t i = 0; i < count; ++i) {
      append_code_point(out, static_cast<char32_t>(utf8proc_toupper(letters[i])));
    }
  }
}

void append_lower_case(std::string& out, std::string_view text) {
  if (is_ascii(text)) {
    append_flipped_ascii(out, text, 'A');
    return;
  }
  for (size_t offset = 0; offset < text.size();) {
    const size_t start = offset;
    const char32_t c = read_code_point(text, offset);
    if (c == U'İ') {
      out += "i\u0307";
    } else if (c == U'Σ' && start > 0 && is_letter_at(text, previous_character(text, start)) &&
               !is_letter_at(text, offset)) {
      append_code_point(out, U'ς');
    } else {
      append_code_point(out, static_cast<char32_t>(utf8proc_tolower(code(c))));
    }
  }
}

size_t previous_character(std::string_view text, size_t offset) {
  do {
    --offset;
  } while (offset > 0 && is_continuation_byte(text[offset]));
  return offset;
}

char32_t title_case(char32_t c) {
  return c == sharp_s ? c : static_cast<char32_t>(utf8proc_totitle(code(c)));
}

}  // namespace hq
