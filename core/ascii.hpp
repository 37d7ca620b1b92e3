#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Text handling for names, keywords and settings. Only ASCII letters change case.
namespace hq {

std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
bool equals_ignoring_case(std::string_view a, std::string_view b);

/// Drops spaces and control characters from both ends, as Java's `trim` does.
std::string_view trim(std::string_view text);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> pieces, std::string_view separator);

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

}  // namespace hq
