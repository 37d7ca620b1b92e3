#include "core/words.hpp"

#include <algorithm>

#include "core/ascii.hpp"

namespace hq {
namespace {

constexpr std::string_view white_space = " \t\r\n";

}  // namespace

FirstWord first_word(std::string_view text) {
  text = trim(text);
  const size_t end = std::min(text.find_first_of(white_space), text.size());
  return {text.substr(0, end), trim(text.substr(end))};
}

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (white_space.find(c) != std::string_view::npos) {
      in_word = false;
      continue;
    }
    if (!in_word) {
      words.emplace_back();
      in_word = true;
    }
    const size_t closing = c == '\'' || c == '"' ? text.find(c, at + 1) : std::string_view::npos;
    if (closing == std::string_view::npos) {
      words.back() += c;
    } else {
      words.back() += text.substr(at + 1, closing - at - 1);
      at = closing;
    }
  }
  return words;
}

}  // namespace hq
