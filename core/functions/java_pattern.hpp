#pragma once

#include <string>
#include <string_view>

#include "core/error.hpp"

namespace hq {

struct TranslatedPattern {
  std::string text;
  /// Java's flags `(?U)` and `(?d)`, which PCRE2 takes only for a whole pattern.
  bool unicode_classes = false;
  bool unix_lines = false;
};

/// Respells for PCRE2 what Java writes differently: nested and intersected classes, property names, `\u`
/// escapes and some flags. Groups keep their numbers.
TranslatedPattern translate_java_pattern(std::string_view pattern);

Error invalid_pattern(std::string_view pattern, std::string_view reason);

}  // namespace hq
