#include "core/secrets.hpp"

#include <algorithm>
#include <array>

#include "core/ascii.hpp"

namespace hq {
namespace {

/// Removes it from `text`, with the white space after it.
std::string_view take_last_word(std::string_view& text) {
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  const std::string_view word = text.substr(text.find_last_of(" \t\r\n;=") + 1);
  text.remove_suffix(word.size());
  return word;
}

bool ends_in_setting_a_secret(std::string_view text) {
  const std::string_view name = take_last_word(text);
  // A later colon belongs to a variable within the name.
  const size_t mark = name.find_first_of(":.$");
  const bool has_namespace = mark != std::string_view::npos && name[mark] == ':';
  return equals_ignoring_case(take_last_word(text), "set") &&
         is_cluster_secret(name.substr(has_namespace ? mark + 1 : 0));
}

/// Any other semicolon may be part of a secret.
bool ends_statement(std::string_view text, size_t at) {
  return text[at] == ';' && text[at - 1] != '\\' && trim(text.substr(at + 1, 1)).empty();
}

}  // namespace

bool is_cluster_secret(std::string_view name) {
  const std::string lower = to_lower(name);
  const auto starts_name = [&](std::string_view start) { return lower.starts_with(start); };
  const auto is_in_name = [&](std::string_view mark) { return lower.find(mark) != std::string::npos; };
  constexpr auto starts = std::to_array<std::string_view>({"fs.", "spark.", "aws_"});
  constexpr auto marks =
      std::to_array<std::string_view>({"password", "secret", "token", "access.key", "access_key", "accesskey",
                                       "credential", "encryption.key", "account.key", "private.key"});
  return std::ranges::any_of(starts, starts_name) && std::ranges::any_of(marks, is_in_name);
}

std::string with_secrets_masked(std::string text) {
  for (size_t at = text.find('='); at != std::string::npos; at = text.find('=', at + 1)) {
    if (ends_in_setting_a_secret(std::string_view(text).substr(0, at))) {
      for (; at + 1 < text.size() && !ends_statement(text, at + 1); ++at) {
        text[at + 1] = text[at + 1] == '\n' ? '\n' : '*';
      }
    }
  }
  return text;
}

}  // namespace hq
