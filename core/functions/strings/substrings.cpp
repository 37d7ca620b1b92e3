#include <algorithm>
#include <optional>

#include "core/functions/adapter.hpp"
#include "core/functions/strings/families.hpp"
#include "core/functions/strings/unicode.hpp"
#include "core/text_conversion.hpp"
#include "core/utf8.hpp"

// Functions that return a part of their argument, which costs no copy.
namespace hq {
namespace {

using Text = std::string_view;

/// How many of `size` units come before position `start`, which counts from 1, or from the end if negative.
size_t units_before(int64_t start, size_t size) {
  if (start >= 0) {
    return start == 0 ? 0 : static_cast<size_t>(start - 1);
  }
  const size_t from_end = 0 - static_cast<size_t>(start);
  return from_end > size ? size : size - from_end;
}

Text byte_range(Text bytes, int64_t start, int64_t length) {
  bytes.remove_prefix(std::min(units_before(start, bytes.size()), bytes.size()));
  return bytes.substr(0, static_cast<size_t>(std::max<int64_t>(length, 0)));
}

Text character_range(Text text, int64_t start, int64_t length) {
  if (start != 1) {
    text.remove_prefix(
        first_characters(text, units_before(start, start < 0 ? character_count(text) : 0)).size());
  }
  return first_characters(text, static_cast<size_t>(std::max<int64_t>(length, 0)));
}

BoundScalar bind_substr(const CallSite& site) {
  require_argument_count(site, 2, 3);
  const Type type = text_or_binary(site, 0);
  const Signature signature{{type, TypeKind::bigint, TypeKind::bigint}, type, {Value(int64_t{INT32_MAX})}};
  return bind_signature(site, signature,
                        row_kernel(type, type.is(TypeKind::binary) ? byte_range : character_range));
}

Text substring_index(Text text, Text delimiter, int64_t count) {
  if (delimiter.empty() || count == 0) {
    return {};
  }
  if (count > 0) {
    size_t found = text.find(delimiter);
    while (found != Text::npos && --count > 0) {
      found = text.find(delimiter, found + 1);
    }
    return text.substr(0, found);
  }
  size_t found = text.rfind(delimiter);
  while (found != Text::npos && ++count < 0) {
    found = found == 0 ? Text::npos : text.rfind(delimiter, found - 1);
  }
  return found == Text::npos ? text : text.substr(next_character(text, found));
}

BoundScalar bind_substring_index(const CallSite& site) {
  const Type text = TypeKind::string;
  BoundScalar bound =
      bind_signature(site, {{text, text, TypeKind::bigint}, text}, row_kernel(text, substring_index));
  const Expr& delimiter = *site.arguments[1];
  const Expr& count = *site.arguments[2];
  if (delimiter.type.is_text() && !delimiter.value.is_null() &&
      character_count(delimiter.value.as_string()) > 1 && count.type.is_integral() &&
      !count.value.is_null() && count.value.as_int64() < 0) {
    site.context.warnings.add({.text = "As in Hive, substring_index with a negative count drops only the "
                                       "first character of the delimiter"});
  }
  return bound;
}

Text trim_left(Text text, Text unwanted) {
  if (unwanted.size() == 1) {
    return text.substr(std::min(text.find_first_not_of(unwanted[0]), text.size()));
  }
  while (!text.empty() && unwanted.find(text.substr(0, next_character(text, 0))) != Text::npos) {
    text.remove_prefix(next_character(text, 0));
  }
  return text;
}

Text trim_right(Text text, Text unwanted) {
  if (unwanted.size() == 1) {
    return text.substr(0, text.find_last_not_of(unwanted[0]) + 1);
  }
  while (!text.empty()) {
    const size_t last = previous_character(text, text.size());
    if (unwanted.find(text.substr(last)) == Text::npos) {
      break;
    }
    text = text.substr(0, last);
  }
  return text;
}

Text trim_both(Text text, Text unwanted) {
  return trim_right(trim_left(text, unwanted), unwanted);
}

}  // namespace

void add_substring_functions(FunctionRegistry& registry) {
  const Type text = TypeKind::string;
  registry.add(ScalarFunction{{{"substr", "substring"},
                               "substr(text, start[, length])",
                               "Characters from position `start`, which counts from 1, or from the end if "
                               "negative. Bytes for a binary.",
                               true,
                               true},
                              bind_substr});
  registry.add(ScalarFunction{{{"substring_index"},
                               "substring_index(text, delimiter, count)",
                               "What precedes the `count`th delimiter; if `count` is negative, what follows "
                               "it, counted from the end.",
                               true,
                               true},
                              bind_substring_index});

  const Signature trimming{{text, text}, text, {Value(" ")}};
  add_scalar(registry,
             {{"trim"}, "trim(text[, characters])", "Drops spaces, or the given characters, from both ends."},
             trimming, trim_both);
  add_scalar(
      registry,
      {{"ltrim"}, "ltrim(text[, characters])", "Drops spaces, or the given characters, from the start."},
      trimming, trim_left);
  add_scalar(registry,
             {{"rtrim"}, "rtrim(text[, characters])", "Drops spaces, or the given characters, from the end."},
             trimming, trim_right);
}

}  // namespace hq
