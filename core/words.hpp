#pragma once

#include <string>
#include <string_view>
#include <vector>

// How the text of a command is taken apart.
namespace hq {

struct FirstWord {
  std::string_view word;
  /// Trimmed.
  std::string_view rest;
};

FirstWord first_word(std::string_view text);

/// Splits at white space. A pair of `'` or `"` keeps what is between together; a lone one is a plain
/// character.
std::vector<std::string> split_words(std::string_view text);

}  // namespace hq
