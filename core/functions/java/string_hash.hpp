#pragma once

#include <cstdint>
#include <string_view>

#include "core/utf8.hpp"

namespace hq {

/// Java's `String.hashCode`.
inline uint32_t java_string_hash(std::string_view text) {
  const auto hash_of = [](const auto& units) {
    uint32_t hash = 0;
    for (const auto unit : units) {
      hash = (hash * 31) + static_cast<uint32_t>(unit);
    }
    return hash;
  };
  return is_ascii(text) ? hash_of(text) : hash_of(to_utf16(text));
}

}  // namespace hq
