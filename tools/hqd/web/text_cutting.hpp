#pragma once

#include <string>
#include <string_view>

// Shortens UTF-8 between its characters, and marks the cut.
namespace hq::server::web {

inline size_t character_start(std::string_view text, size_t at) {
  while (at > 0 && (text[at] & 0xC0) == 0x80) {
    --at;
  }
  return at;
}

inline std::string head_of(std::string_view text, size_t bytes) {
  return text.size() <= bytes ? std::string(text)
                              : std::string(text.substr(0, character_start(text, bytes))) + "…";
}

inline std::string tail_of(std::string_view text, size_t bytes) {
  return text.size() <= bytes ? std::string(text)
                              : "…" + std::string(text.substr(character_start(text, text.size() - bytes)));
}

}  // namespace hq::server::web
