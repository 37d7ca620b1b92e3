#include "core/functions/operators/like_pattern.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "core/type.hpp"
#include "core/utf8.hpp"

namespace hq {
namespace {

using Literals = std::span<const std::string>;

constexpr size_t not_found = std::string_view::npos;

void skip_character(std::string_view& text) {
  text.remove_prefix(next_character(text, 0));
}

using Block = char __attribute__((vector_size(16)));

Block block_at(const char* bytes) {
  Block block;
  std::memcpy(&block, bytes, sizeof block);
  return block;
}

/// Looks at 16 places at once for three bytes of `part`; on short texts that beats `memmem`.
size_t find_literal(std::string_view text, std::string_view part) {
  constexpr size_t width = sizeof(Block);
  if (part.size() < 2 || text.size() < part.size() - 1 + width) {
    return text.find(part);
  }
  const size_t middle = part.size() / 2;
  const size_t last_block = text.size() - (part.size() - 1) - width;
  for (size_t start = 0;; start = std::min(start + width, last_block)) {
    const char* at = text.data() + start;
    const auto hits =
        std::bit_cast<UInt128>((block_at(at) == part.front()) & (block_at(at + middle) == part[middle]) &
                               (block_at(at + part.size() - 1) == part.back()));
    size_t place = start;
    for (UInt128 rest = hits; rest != 0; rest >>= 8, ++place) {
      if ((rest & 1) != 0 && std::memcmp(text.data() + place, part.data(), part.size()) == 0) {
        return place;
      }
    }
    if (start == last_block) {
      return not_found;
    }
  }
}

// These three take a match off the text, and tell whether there was one.

bool take_prefix(std::string_view& text, Literals literals) {
  for (size_t i = 0; i < literals.size(); ++i) {
    if (i > 0) {
      if (text.empty()) {
        return false;
      }
      skip_character(text);
    }
    if (!text.starts_with(literals[i])) {
      return false;
    }
    text.remove_prefix(literals[i].size());
  }
  return true;
}

bool take_suffix(std::string_view& text, Literals literals) {
  for (size_t i = literals.size(); i-- > 0;) {
    if (!text.ends_with(literals[i])) {
      return false;
    }
    text.remove_suffix(literals[i].size());
    if (i > 0) {
      if (text.empty()) {
        return false;
      }
      while (text.size() > 1 && is_continuation_byte(text.back())) {
        text.remove_suffix(1);
      }
      text.remove_suffix(1);
    }
  }
  return true;
}

bool take_first_match(std::string_view& text, Literals literals) {
  while (true) {
    const size_t place = find_literal(text, literals[0]);
    if (place == not_found) {
      return false;
    }
    text.remove_prefix(place);
    if (std::string_view rest = text; take_prefix(rest, literals)) {
      text = rest;
      return true;
    }
    if (text.empty()) {
      return false;
    }
    skip_character(text);
  }
}

}  // namespace

LikePattern::LikePattern(std::string_view pattern) : pieces_{Piece(1)} {
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '%') {
      pieces_.emplace_back(1);
    } else if (pattern[i] == '_') {
      pieces_.back().emplace_back();
    } else {
      const bool escape =
          pattern[i] == '\\' && i + 1 < pattern.size() && (pattern[i + 1] == '%' || pattern[i + 1] == '_');
      pieces_.back().back() += pattern[escape ? ++i : i];
    }
  }
}

bool LikePattern::matches(std::string_view text) const {
  if (!take_prefix(text, pieces_.front())) {
    return false;
  }
  if (pieces_.size() == 1) {
    return text.empty();
  }
  if (!take_suffix(text, pieces_.back())) {
    return false;
  }
  for (size_t i = 1; i + 1 < pieces_.size(); ++i) {
    if (!take_first_match(text, pieces_[i])) {
      return false;
    }
  }
  return true;
}

}  // namespace hq
