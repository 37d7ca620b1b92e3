#include <array>
#include <unordered_map>

#include "core/functions/adapter.hpp"
#include "core/functions/strings/families.hpp"
#include "core/functions/strings/unicode.hpp"
#include "core/text_conversion.hpp"
#include "core/utf8.hpp"

// Functions that count or change single characters.
namespace hq {
namespace {

using Text = std::string_view;

int64_t count_bytes(Text text) {
  return std::ssize(text);
}

int64_t count_characters(Text text) {
  return static_cast<int64_t>(character_count(text));
}

void add_length(FunctionRegistry& registry, FunctionInfo info, int64_t (*of_text)(Text),
                int64_t (*of_binary)(Text)) {
  info.strict = true;
  registry.add(ScalarFunction{std::move(info), [=](const CallSite& site) {
                                require_argument_count(site, 1);
                                const Type type = text_or_binary(site, 0);
                                return bind_rows({type}, TypeKind::integer,
                                                 type.is(TypeKind::binary) ? of_binary : of_text);
                              }});
}

/// A char or varchar keeps its type.
void add_case_change(FunctionRegistry& registry, FunctionInfo info, void (*change)(std::string&, Text)) {
  info.strict = true;
  registry.add(ScalarFunction{std::move(info), [=](const CallSite& site) {
                                require_argument_count(site, 1);
                                const Type& argument = require_primitive(site, 0);
                                const Type type = argument.is_text() ? argument : TypeKind::string;
                                return bind_rows({type}, type, change);
                              }});
}

void capitalize_words(std::string& out, Text text) {
  std::string lower;
  append_lower_case(lower, text);
  bool starts_word = true;
  for (size_t offset = 0; offset < lower.size();) {
    const char32_t c = read_code_point(lower, offset);
    append_code_point(out, starts_word ? title_case(c) : c);
    starts_word = character_class(c) == CharacterClass::whitespace;
  }
}

void reverse(std::string& out, Text text) {
  if (is_ascii(text)) {
    out.assign(text.rbegin(), text.rend());
    return;
  }
  while (!text.empty()) {
    const size_t last = previous_character(text, text.size());
    out += text.substr(last);
    text = text.substr(0, last);
  }
}

class Translate {
 public:
  void operator()(std::string& out, Text text, Text from, Text to) {
    if (from != from_ || to != to_) {
      prepare(from, to);
    }
    for (size_t offset = 0; offset < text.size();) {
      const char32_t c = replacement(read_code_point(text, offset));
      if (c != dropped) {
        append_code_point(out, c);
      }
    }
  }

 private:
  static constexpr char32_t dropped = UINT32_MAX;

  void prepare(Text from, Text to) {
    from_ = from;
    to_ = to;
    replacements_.clear();
    is_replaced_ = {};
    const std::u32string sources = code_points(from);
    const std::u32string targets = code_points(to);
    for (size_t i = 0; i < sources.size(); ++i) {
      replacements_.emplace(sources[i], i < targets.size() ? targets[i] : dropped);
      is_replaced_[sources[i] % is_replaced_.size()] = true;
    }
  }

  char32_t replacement(char32_t c) const {
    const auto found = is_replaced_[c % is_replaced_.size()] ? replacements_.find(c) : replacements_.end();
    return found == replacements_.end() ? c : found->second;
  }

  std::string from_;
  std::string to_;
  std::unordered_map<char32_t, char32_t> replacements_;
  /// By low byte: spares most characters the look-up.
  std::array<bool, 256> is_replaced_{};
};

void character_of(std::string& out, int64_t code) {
  if (code >= 0) {
    append_code_point(out, static_cast<char32_t>(code % 256));
  }
}

BoundScalar bind_chr(const CallSite& site) {
  require_argument_count(site, 1);
  require_passable(site, 0, TypeKind::float64);
  return bind_rows({TypeKind::bigint}, TypeKind::string, character_of);
}

}  // namespace

void add_character_functions(FunctionRegistry& registry) {
  const Type text = TypeKind::string;
  add_length(registry, {{"length"}, "length(text)", "The number of characters, or of bytes in a binary."},
             count_characters, count_bytes);
  add_length(registry,
             {{"character_length", "char_length"}, "character_length(text)", "The number of characters."},
             count_characters, count_characters);
  add_length(registry, {{"octet_length"}, "octet_length(text)", "The number of bytes."}, count_bytes,
             count_bytes);
  add_case_change(registry, {{"upper", "ucase"}, "upper(text)", "The text in capitals."}, append_upper_case);
  add_case_change(registry, {{"lower", "lcase"}, "lower(text)", "The text in small letters."},
                  append_lower_case);
  add_scalar(registry,
             {{"initcap"}, "initcap(text)", "The text in small letters, with a capital after each space."},
             {{text}, text}, capitalize_words);
  add_scalar(registry, {{"reverse"}, "reverse(text)", "The characters in the opposite order."},
             {{text}, text}, reverse);
  add_scalar(
      registry,
      {{"translate"},
       "translate(text, from, to)",
       "Replaces each character of `from` by the one at its place in `to`, or drops it if `to` is shorter."},
      {{text, text, text}, text}, Translate());
  add_scalar(registry, {{"ascii"}, "ascii(text)", "The first byte as a signed number, or 0 for empty text."},
             {{text}, TypeKind::integer},
             [](Text value) { return value.empty() ? int64_t{0} : int64_t{static_cast<int8_t>(value[0])}; });
  registry.add(ScalarFunction{{{"chr"},
                               "chr(code)",
                               "The character with this code modulo 256; empty for a negative code.",
                               true,
                               true},
                              bind_chr});
}

}  // namespace hq
