#include "core/functions/java_pattern.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>
#include <vector>

#include "core/ascii.hpp"

namespace hq {
namespace {

constexpr int max_class_depth = 50;

// Java's names for sets of characters, each with the members of a PCRE2 class.
constexpr std::pair<std::string_view, std::string_view> named_sets[] = {
    {"Lower", "[:lower:]"},
    {"Upper", "[:upper:]"},
    {"ASCII", "[:ascii:]"},
    {"Alpha", "[:alpha:]"},
    {"Digit", "[:digit:]"},
    {"Alnum", "[:alnum:]"},
    {"Punct", "[:punct:]"},
    {"Graph", "[:graph:]"},
    {"Print", "[:print:]"},
    {"Blank", "[:blank:]"},
    {"Cntrl", "[:cntrl:]"},
    {"XDigit", "[:xdigit:]"},
    {"Space", "[:space:]"},
    {"javaLowerCase", "\\p{Ll}"},
    {"javaUpperCase", "\\p{Lu}"},
    {"javaDigit", "\\p{Nd}"},
    {"javaLetter", "\\p{L}"},
    {"javaLetterOrDigit", "\\p{L}\\p{Nd}"},
    {"javaWhitespace",
     "\\t-\\r\\x1c-\\x20\\x{1680}\\x{2000}-\\x{2006}\\x{2008}-\\x{200a}\\x{2028}\\x{2029}"
     "\\x{205f}\\x{3000}"},
    {"IsLetter", "\\p{L}"},
    {"IsDigit", "\\p{Nd}"},
    {"IsPunctuation", "\\p{P}"},
    {"IsControl", "\\p{Cc}"},
    {"InBasicLatin", "\\x00-\\x7f"},
    {"InLatin1Supplement", "\\x{80}-\\x{ff}"},
    {"InCombiningDiacriticalMarks", "\\x{300}-\\x{36f}"},
    {"InGreek", "\\x{370}-\\x{3ff}"},
    {"InCyrillic", "\\x{400}-\\x{4ff}"},
    {"InHebrew", "\\x{590}-\\x{5ff}"},
    {"InArabic", "\\x{600}-\\x{6ff}"},
    {"InDevanagari", "\\x{900}-\\x{97f}"},
    {"InThai", "\\x{e00}-\\x{e7f}"},
    {"InHiragana", "\\x{3040}-\\x{309f}"},
    {"InKatakana", "\\x{30a0}-\\x{30ff}"},
    {"InCJKUnifiedIdeographs", "\\x{4e00}-\\x{9fff}"},
    {"InHangulSyllables", "\\x{ac00}-\\x{d7af}"},
};

constexpr uint32_t first_high_surrogate = 0xD800;
constexpr uint32_t first_low_surrogate = 0xDC00;
constexpr uint32_t last_surrogate = 0xDFFF;
constexpr uint32_t first_supplementary = 0x10000;

/// A union of plain class members and of patterns that each match one character.
struct CharacterSet {
  std::string members;
  std::vector<std::string> patterns;

  bool empty() const { return members.empty() && patterns.empty(); }

  std::string pattern() const {
    if (patterns.empty()) {
      return "[" + members + "]";
    }
    return "(?>" + join(patterns, "|") + (members.empty() ? "" : "|[" + members + "]") + ")";
  }
};

class Translator {
 public:
  explicit Translator(std::string_view pattern) : pattern_(pattern), rest_(pattern) {}

  TranslatedPattern run() {
    std::string& out = result_.text;
    while (!rest_.empty()) {
      if (take("[")) {
        out += character_class(0);
      } else if (rest_.starts_with("\\p") || rest_.starts_with("\\P")) {
        CharacterSet set;
        add_property(set);
        out += set.pattern();
      } else if (take("\\")) {
        out += escape_outside_class();
      } else if (take("(?")) {
        out += "(?" + flags();
      } else if (rest_.starts_with("(*")) {
        throw invalid_pattern(pattern_, "nothing stands before * to repeat");
      } else {
        out += take_bytes(1);
      }
    }
    return std::move(result_);
  }

 private:
  bool take(std::string_view prefix) {
    const bool found = rest_.starts_with(prefix);
    rest_.remove_prefix(found ? prefix.size() : 0);
    return found;
  }

  std::string_view take_bytes(size_t count) {
    if (rest_.size() < count) {
      throw invalid_pattern(pattern_, "it ends inside an escape");
    }
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::string flags() {
    std::string kept;
    bool switching_on = true;
    while (!rest_.empty() && std::string_view("idmsuxU-").find(rest_[0]) != std::string_view::npos) {
      const char flag = take_bytes(1)[0];
      switching_on = switching_on && flag != '-';
      if (flag == 'U') {
        result_.unicode_classes = result_.unicode_classes || switching_on;
      } else if (flag == 'd') {
        result_.unix_lines = result_.unix_lines || switching_on;
      } else if (flag != 'u') {
        kept += flag;
      }
    }
    return kept;
  }

  /// What follows a backslash.
  std::string escape() {
    if (take("Q")) {
      const std::string_view quoted = take_bytes(std::min(rest_.find("\\E"), rest_.size()));
      take("\\E");
      return fmt::format("\\Q{}\\E", quoted);
    }
    if (take("u")) {
      return fmt::format("\\x{{{:x}}}", unicode_escape());
    }
    if (take("0")) {
      const size_t most = !rest_.empty() && rest_[0] <= '3' ? 3 : 2;
      const size_t digits = std::min({most, rest_.find_first_not_of("01234567"), rest_.size()});
      return fmt::format("\\o{{{}}}", take_bytes(digits));
    }
    return fmt::format("\\{}", take_bytes(rest_.starts_with('c') ? 2 : 1));
  }

  std::string escape_outside_class() {
    // For Java's word boundaries, unlike for its \w, letters of every script count.
    const bool is_boundary = take("b");
    if (is_boundary || take("B")) {
      return fmt::format("(?(?<={0})(?{1}{0})|(?{2}{0}))", R"([\p{L}\p{Nd}\p{Mn}_])", is_boundary ? '!' : '=',
                         is_boundary ? '=' : '!');
    }
    // With invalid UTF-8 allowed, the JIT of PCRE2 10.42 lets these three miss all but ASCII, except in a
    // class.
    const std::string escaped = escape();
    return escaped == "\\D" || escaped == "\\S" || escaped == "\\W" ? "[" + escaped + "]" : escaped;
  }

  uint32_t utf16_unit() {
    const std::string_view digits = take_bytes(4);
    uint32_t unit = 0;
    if (std::from_chars(digits.begin(), digits.end(), unit, 16).ptr != digits.end()) {
      throw invalid_pattern(pattern_, "\\u needs four hexadecimal digits");
    }
    return unit;
  }

  // UTF-8 holds no surrogates, so a lone one stands for an end of the range that surrogates encode. That
  // makes the customary [\ud800-\udfff] find emoji.
  uint32_t unicode_escape() {
    const uint32_t unit = utf16_unit();
    if (unit < first_high_surrogate || unit > last_surrogate) {
      return unit;
    }
    if (unit >= first_low_surrogate) {
      return 0x10FFFF;
    }
    const uint32_t block = first_supplementary + ((unit - first_high_surrogate) << 10);
    const std::string_view before = rest_;
    const uint32_t low = take("\\u") ? utf16_unit() : 0;
    if (low >= first_low_surrogate && low <= last_surrogate) {
      return block + (low - first_low_surrogate);
    }
    rest_ = before;
    return block;
  }

  std::string property_members(std::string_view name) const {
    std::string plain(name);
    std::erase_if(plain, [](char c) { return c == '_' || c == ' ' || c == '-'; });
    for (const auto& [known, members] : named_sets) {
      if (equals_ignoring_case(known, plain)) {
        return std::string(members);
      }
    }
    if (name.starts_with("Is")) {
      name.remove_prefix(2);
    } else if (const size_t equals = name.find('='); equals != std::string_view::npos) {
      name.remove_prefix(equals + 1);
    }
    return fmt::format("\\p{{{}}}", name);
  }

  void add_property(CharacterSet& set) {
    const bool negated = take_bytes(2)[1] == 'P';
    const bool braced = take("{");
    const std::string members = property_members(take_bytes(braced ? rest_.find('}') : 1));
    take_bytes(braced ? 1 : 0);
    if (negated) {
      set.patterns.push_back("[^" + members + "]");
    } else {
      set.members += members;
    }
    escape_hyphen(set);
  }

  // After a set such as \w, Java reads a hyphen as itself, where PCRE2 sees a broken range.
  void escape_hyphen(CharacterSet& set) {
    if (open_classes_ > 0 && take("-")) {
      set.members += "\\-";
    }
  }

  void add_member(CharacterSet& set, int depth) {
    if (take("[")) {
      set.patterns.push_back(character_class(depth + 1));
      escape_hyphen(set);
    } else if (rest_.starts_with("\\p") || rest_.starts_with("\\P")) {
      add_property(set);
    } else if (take("\\")) {
      const std::string escaped = escape();
      set.members += escaped;
      if (escaped.size() == 2 && std::string_view("dDsSwWhHvV").find(escaped[1]) != std::string_view::npos) {
        escape_hyphen(set);
      }
    } else {
      const char c = take_bytes(1)[0];
      const bool special = std::string_view("]^:.=").find(c) != std::string_view::npos;
      set.members += special || (c == '-' && rest_.starts_with('[')) ? "\\" : "";
      set.members += c;
    }
  }

  /// What follows `[`.
  std::string character_class(int depth) {
    if (depth > max_class_depth) {
      throw invalid_pattern(pattern_, "character classes are nested too deeply");
    }
    ++open_classes_;
    const bool negated = take("^");
    std::string conditions;
    CharacterSet set;
    while ((set.empty() && conditions.empty()) || !take("]")) {
      if (rest_.empty()) {
        throw invalid_pattern(pattern_, "a character class lacks its closing ]");
      }
      if (take("&&")) {
        conditions += set.empty() ? "" : "(?=" + set.pattern() + ")";
        set = {};
      } else {
        add_member(set, depth);
      }
    }
    --open_classes_;
    if (conditions.empty() && set.patterns.empty()) {
      return (negated ? "[^" : "[") + set.members + "]";
    }
    const std::string one = conditions + (set.empty() ? "(?s:.)" : set.pattern());
    return negated ? "(?:(?!" + one + ")(?s:.))" : "(?:" + one + ")";
  }

  std::string_view pattern_;
  std::string_view rest_;
  int open_classes_ = 0;
  TranslatedPattern result_;
};

}  // namespace

TranslatedPattern translate_java_pattern(std::string_view pattern) {
  return Translator(pattern).run();
}

Error invalid_pattern(std::string_view pattern, std::string_view reason) {
  return semantic_error(ErrorCode::invalid_argument,
                        fmt::format("'{}' is not a valid regular expression: {}", pattern, reason));
}

}  // namespace hq
