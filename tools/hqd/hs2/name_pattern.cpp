#include "tools/hqd/hs2/name_pattern.hpp"

#include <algorithm>

#include "core/ascii.hpp"

namespace hq::server {
namespace {

constexpr char16_t any_text = 0x100;
constexpr char16_t any_character = 0x101;

size_t after_character(std::string_view text, size_t at) {
  while (++at < text.size() && (text[at] & 0xC0) == 0x80) {
  }
  return at;
}

/// Goes back only to the last `%`, so no pattern takes more than quadratic time.
bool matches_whole(std::u16string_view pattern, std::string_view name) {
  size_t in_pattern = 0;
  size_t in_name = 0;
  size_t after_wildcard = 0;
  size_t wildcard_end = 0;
  while (in_name < name.size()) {
    const bool has_more = in_pattern < pattern.size();
    if (has_more && pattern[in_pattern] == any_text) {
      after_wildcard = ++in_pattern;
      wildcard_end = in_name;
    } else if (has_more && pattern[in_pattern] == any_character) {
      ++in_pattern;
      in_name = after_character(name, in_name);
    } else if (has_more && pattern[in_pattern] == static_cast<unsigned char>(name[in_name])) {
      ++in_pattern;
      ++in_name;
    } else if (after_wildcard > 0) {
      in_pattern = after_wildcard;
      in_name = wildcard_end = after_character(name, wildcard_end);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of(any_text, in_pattern) == std::u16string_view::npos;
}

}  // namespace

NamePattern::NamePattern(std::string_view pattern) : alternatives_(1) {
  bool is_plain = false;
  for (const unsigned char c : pattern.empty() ? "%" : to_lower(pattern)) {
    if (std::exchange(is_plain, false)) {
      alternatives_.back() += c;
    } else if (c == '\\') {
      is_plain = true;
    } else if (c == '|') {
      alternatives_.emplace_back();
    } else if (c == '%' || c == '*') {
      alternatives_.back() += any_text;
    } else {
      // Hive makes a regular expression of the pattern, and impyla counts on that with `.*`.
      alternatives_.back() += c == '_' || c == '.' ? any_character : c;
    }
  }
}

bool NamePattern::matches(std::string_view name) const {
  const std::string lower = to_lower(name);
  return std::ranges::any_of(alternatives_,
                             [&](const std::u16string& one) { return matches_whole(one, lower); });
}

}  // namespace hq::server
