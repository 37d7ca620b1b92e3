#include <algorithm>
#include <numeric>
#include <utility>

#include "core/functions/adapter.hpp"
#include "core/functions/strings/families.hpp"
#include "core/functions/strings/unicode.hpp"
#include "core/utf8.hpp"

// Functions for words and sentences.
namespace hq {
namespace {

using Characters = std::u32string_view;

int64_t edit_distance(std::string_view first, std::string_view second) {
  const std::u16string from = to_utf16(first);
  const std::u16string to = to_utf16(second);
  std::vector<int64_t> costs(to.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char16_t unit : from) {
    int64_t diagonal = costs[0]++;
    for (size_t i = 0; i < to.size(); ++i) {
      const int64_t replaced = diagonal + (unit == to[i] ? 0 : 1);
      diagonal = std::exchange(costs[i + 1], std::min({replaced, costs[i] + 1, costs[i + 1] + 1}));
    }
  }
  return costs.back();
}

/// False for a letter outside the English alphabet.
bool soundex(std::string& out, std::string_view text) {
  constexpr std::string_view codes = "01230120022455012623010202";
  constexpr size_t length = 4;
  std::string capitals;
  append_upper_case(capitals, text);
  char previous = 0;
  for (size_t offset = 0; offset < capitals.size() && out.size() < length;) {
    const char32_t c = read_code_point(capitals, offset);
    if (!is_letter(character_class(c))) {
      continue;
    }
    if (c > 'Z') {
      return false;
    }
    const char code = codes[c - 'A'];
    if (out.empty()) {
      out += static_cast<char>(c);
    } else if (c == 'H' || c == 'W') {
      continue;
    } else if (code != '0' && code != previous) {
      out += code;
    }
    previous = code;
  }
  out.resize(out.empty() ? 0 : length, '0');
  return true;
}

/// Splits text by the rules of Java's `BreakIterator`, which are the same for all languages with spaces.
class SentenceSplitter {
 public:
  explicit SentenceSplitter(std::string_view text) : text_(code_points(text)) {}

  Value::Values sentences() {
    Value::Values sentences;
    while (at_ < text_.size()) {
      Value::Values words;
      while (at_ < text_.size() && !take_sentence_end()) {
        take_token(words);
      }
      sentences.emplace_back(std::move(words));
    }
    return sentences;
  }

 private:
  static constexpr Characters closers = U"!?！？。.．)]}\"'»”’";

  CharacterClass class_at(size_t index) const {
    return index < text_.size() ? character_class(text_[index]) : CharacterClass::other;
  }
  bool is_letter_at(size_t index) const { return is_letter(class_at(index)); }
  bool is_digit_at(size_t index) const { return class_at(index) == CharacterClass::digit; }
  bool is_at(size_t index, Characters any) const {
    return index < text_.size() && any.find(text_[index]) != Characters::npos;
  }

  /// A full stop ends a sentence only before a letter: after an opening mark, two spaces, or one if it is a
  /// capital.
  bool take_sentence_end() {
    if (!is_at(at_, U"!?！？。.．\u2029")) {
      return false;
    }
    size_t end = at_ + 1;
    bool is_certain = !is_at(at_, U".．");
    for (; is_at(end, closers); ++end) {
      is_certain = is_certain || is_at(end, U"!?！？。");
    }
    const size_t marks_end = end;
    while (class_at(end) == CharacterClass::whitespace) {
      ++end;
    }
    size_t word = end;
    while (word < text_.size() && class_at(word) == CharacterClass::other && !is_at(word, U",.!?)]}")) {
      ++word;
    }
    const bool has_opening_mark = word > end || is_at(end - 1, U"\"'");
    const size_t spaces_needed = class_at(end) == CharacterClass::lower_case ? 2 : 1;
    if (!is_certain && !(is_letter_at(word) && (has_opening_mark || end >= marks_end + spaces_needed))) {
      return false;
    }
    at_ = end;
    return true;
  }

  bool continues_word(size_t index) const {
    return is_letter_at(index) || is_digit_at(index) || class_at(index) == CharacterClass::mark ||
           (is_at(index, U"-‐‑–—_\u00AD\"'.") && is_letter_at(index - 1) && is_letter_at(index + 1)) ||
           (is_at(index, U"\"',.") && is_digit_at(index - 1) && is_digit_at(index + 1));
  }

  /// Hive keeps only the tokens that start with a letter or a digit, so `$5` is dropped.
  void take_token(Value::Values& words) {
    const size_t start = at_++;
    const bool is_word = is_letter_at(start) || is_digit_at(start);
    if (!is_word && !(is_at(start, U"$£¥€#.") && is_digit_at(at_))) {
      return;
    }
    while (continues_word(at_)) {
      ++at_;
    }
    at_ += is_digit_at(at_ - 1) && is_at(at_, U"%&¢‰") ? 1 : 0;
    if (is_word) {
      std::string word;
      for (const char32_t c : Characters(text_).substr(start, at_ - start)) {
        append_code_point(word, c);
      }
      words.emplace_back(std::move(word));
    }
  }

  std::u32string text_;
  size_t at_ = 0;
};

}  // namespace

void add_language_functions(FunctionRegistry& registry) {
  const Type text = TypeKind::string;
  add_scalar(registry,
             {{"levenshtein"},
              "levenshtein(a, b)",
              "How many characters must be added, dropped or replaced to turn one text into the other."},
             {{text, text}, TypeKind::integer}, edit_distance);
  add_scalar(registry, {{"soundex"}, "soundex(text)", "The Soundex code of an English name, such as M460."},
             {{text}, text}, soundex);
  const Type sentences = Type::array(Type::array(text));
  const auto split_sentences = [](std::span<const Value> arguments) {
    return arguments[0].is_null() ? Value() : Value(SentenceSplitter(arguments[0].as_string()).sentences());
  };
  add_kernel(registry,
             {{"sentences"},
              "sentences(text[, language[, country]])",
              "An array of sentences, each an array of words."},
             {{text, text, text}, sentences, {Value(), Value()}},
             value_kernel(sentences, split_sentences, NullArguments::are_passed));
}

}  // namespace hq
