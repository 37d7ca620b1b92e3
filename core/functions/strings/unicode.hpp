#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Unicode's classes and letter case, as Java sees them.
namespace hq {

enum class CharacterClass : uint8_t { upper_case, lower_case, other_letter, digit, mark, whitespace, other };

CharacterClass character_class(char32_t c);

constexpr bool is_letter(CharacterClass kind) {
  return kind <= CharacterClass::other_letter;
}

/// These may change the length: ß becomes SS.
void append_upper_case(std::string& out, std::string_view text);
void append_lower_case(std::string& out, std::string_view text);

char32_t title_case(char32_t c);

/// Where the character that ends at `offset`, which is not 0, starts.
size_t previous_character(std::string_view text, size_t offset);

}  // namespace hq
