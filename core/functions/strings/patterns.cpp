#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include "core/ascii.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/strings/families.hpp"
#include "core/functions/strings/regex_cache.hpp"
#include "core/vector_builder.hpp"

// Functions that take a regular expression as their second argument.
namespace hq {
namespace {

using Text = std::string_view;

/// The only byte that a pattern such as `,` or `\|` matches.
std::optional<char> single_byte(Text pattern) {
  if (pattern.size() == 1 && Text(".$|()[{^?*+\\").find(pattern[0]) == Text::npos) {
    return pattern[0];
  }
  if (pattern.size() == 2 && pattern[0] == '\\' &&
      std::ispunct(static_cast<unsigned char>(pattern[1])) != 0) {
    return pattern[1];
  }
  return std::nullopt;
}

/// Cuts text where a pattern matches.
class Splitter {
 public:
  /// Calls `take` with each piece, empty ones included. With `once`, only the first match cuts.
  template <class Take>
  void split(Text text, Text pattern, bool once, Take take) {
    size_t start = 0;
    if (const std::optional<char> separator = single_byte(pattern)) {
      for (size_t end = text.find(*separator); end != Text::npos;) {
        take(text.substr(start, end - start));
        start = end + 1;
        end = once ? Text::npos : text.find(*separator, start);
      }
    } else {
      Regex& regex = patterns_[pattern];
      for (bool found = regex.find(text); found; found = !(once && start > 0) && regex.find_next()) {
        // An empty match at the very start separates nothing.
        if (regex.match_end() > 0) {
          take(text.substr(start, regex.match_begin() - start));
          start = regex.match_end();
        }
      }
    }
    take(text.substr(start));
  }

 private:
  RegexCache patterns_;
};

class SplitToArray {
 public:
  Vector operator()(std::span<const Vector> arguments, size_t rows) {
    pieces_.clear();
    std::vector<ListEntry> lists(rows);
    std::vector<uint8_t> nulls(rows);
    for (size_t row = 0; row < rows; ++row) {
      const auto start = static_cast<uint32_t>(pieces_.size());
      nulls[row] = arguments[0].is_null(row) || arguments[1].is_null(row) ? 1 : 0;
      if (nulls[row] == 0) {
        splitter_.split(arguments[0].at<StringRef>(row).view(), arguments[1].at<StringRef>(row).view(), false,
                        [&](Text piece) { pieces_.emplace_back(piece); });
      }
      lists[row] = {start, static_cast<uint32_t>(pieces_.size() - start)};
    }
    Vector elements = Vector::allocate(TypeKind::string, pieces_.size());
    std::copy(pieces_.begin(), pieces_.end(), elements.mutable_values<StringRef>());
    elements.keep_text_of(arguments[0]);
    Vector result = Vector::list(Type::array(TypeKind::string), rows, std::move(elements));
    std::copy(lists.begin(), lists.end(), result.mutable_values<ListEntry>());
    return std::count(nulls.begin(), nulls.end(), 1) == 0 ? result : result.with_nulls(nulls.data());
  }

 private:
  Splitter splitter_;
  std::vector<StringRef> pieces_;
};

class SplitToMap {
 public:
  Vector operator()(std::span<const Vector> arguments, size_t rows) {
    VectorBuilder maps(Type::map(TypeKind::string, TypeKind::string), rows);
    for (size_t row = 0; row < rows; ++row) {
      const auto text = [&](size_t index, Text otherwise) {
        return arguments[index].is_null(row) ? otherwise : arguments[index].at<StringRef>(row).view();
      };
      if (!arguments[0].is_null(row)) {
        read_entries(text(0, {}), text(1, ","), text(2, ":"));
        write_entries(maps.child());
      }
      maps.end_list();
    }
    return maps.finish();
  }

 private:
  struct Entry {
    Text key;
    std::optional<Text> value;
  };

  /// Empty pairs at the end are dropped. A repeated key keeps its first place and its last value.
  void read_entries(Text text, Text between_pairs, Text within_pair) {
    pairs_.clear();
    pair_splitter_.split(text, between_pairs, false, [&](Text pair) { pairs_.push_back(pair); });
    while (!text.empty() && !pairs_.empty() && pairs_.back().empty()) {
      pairs_.pop_back();
    }
    entries_.clear();
    for (const Text pair : pairs_) {
      std::optional<Text> key;
      std::optional<Text> value;
      key_splitter_.split(pair, within_pair, true, [&](Text piece) { (key ? value : key) = piece; });
      const auto known = std::ranges::find(entries_, *key, &Entry::key);
      (known == entries_.end() ? entries_.emplace_back() : *known) = {*key, value};
    }
  }

  void write_entries(VectorBuilder& records) const {
    for (const Entry& entry : entries_) {
      records.child(0).add_string(entry.key);
      entry.value ? records.child(1).add_string(*entry.value) : records.child(1).add_null();
      records.end_record();
    }
  }

  Splitter pair_splitter_;
  Splitter key_splitter_;
  std::vector<Text> pairs_;
  std::vector<Entry> entries_;
};

Error bad_replacement(Text replacement, Text reason) {
  return execution_error(
      fmt::format("The replacement '{}' of regexp_replace {}. Write \\\\$ for a dollar sign and "
                  "\\\\\\\\ for a backslash",
                  replacement, reason));
}

/// Reads `1` or `{name}` from the front of `rest`. As in Java, a number goes on while it still names a group.
std::optional<size_t> take_group(Text& rest, const Regex& regex) {
  if (const size_t close = rest.find('}'); rest.starts_with('{') && close != Text::npos) {
    const Text name = rest.substr(1, close - 1);
    rest.remove_prefix(close + 1);
    return regex.group_number(name);
  }
  std::optional<size_t> number;
  while (!rest.empty() && is_digit(rest[0])) {
    const size_t longer = (number.value_or(0) * 10) + static_cast<size_t>(rest[0] - '0');
    if (longer > regex.group_count()) {
      break;
    }
    number = longer;
    rest.remove_prefix(1);
  }
  return number;
}

void append_replacement(std::string& out, Text replacement, const Regex& regex) {
  for (Text rest = replacement; !rest.empty();) {
    const char c = rest[0];
    rest.remove_prefix(1);
    if (c == '$') {
      const std::optional<size_t> group = take_group(rest, regex);
      if (!group) {
        throw bad_replacement(replacement, "has a $ that names no group");
      }
      out += regex.group(*group).value_or(Text());
    } else if (c != '\\') {
      out += c;
    } else if (rest.empty()) {
      throw bad_replacement(replacement, "ends in a lone backslash");
    } else {
      out += rest[0];
      rest.remove_prefix(1);
    }
  }
}

class Replace {
 public:
  Text operator()(Text text, Text pattern, Text replacement) {
    Regex& regex = patterns_[pattern];
    if (!regex.find(text)) {
      return text;
    }
    out_.clear();
    size_t copied = 0;
    do {
      out_ += text.substr(copied, regex.match_begin() - copied);
      append_replacement(out_, replacement, regex);
      require_result_size("regexp_replace", out_.size());
      copied = regex.match_end();
    } while (regex.find_next());
    out_ += text.substr(copied);
    return out_;
  }

 private:
  RegexCache patterns_;
  std::string out_;
};

class Extract {
 public:
  std::optional<Text> operator()(Text text, Text pattern, int64_t group) {
    Regex& regex = patterns_[pattern];
    if (!regex.find(text)) {
      return Text();
    }
    if (group < 0 || static_cast<size_t>(group) > regex.group_count()) {
      throw execution_error(fmt::format(
          "regexp_extract: the pattern '{}' has no group {}. Group 0 is the whole match", pattern, group));
    }
    return regex.group(static_cast<size_t>(group));
  }

 private:
  RegexCache patterns_;
};

void add_pattern_function(FunctionRegistry& registry, FunctionInfo info, Signature signature, Kernel kernel) {
  info.strict = true;
  registry.add(ScalarFunction{
      std::move(info), [signature = std::move(signature), kernel = std::move(kernel)](const CallSite& site) {
        BoundScalar bound = bind_signature(site, signature, kernel);
        // A faulty constant is reported before any row is read.
        if (const Expr& pattern = *site.arguments[1]; pattern.type.is_text() && !pattern.value.is_null()) {
          const Regex checked(pattern.value.as_string());
        }
        return bound;
      }});
}

}  // namespace

void add_pattern_functions(FunctionRegistry& registry) {
  const Type text = TypeKind::string;
  // In Hive an empty pattern matches nothing.
  const auto matches = [patterns = RegexCache()](Text value, Text pattern) mutable {
    return !pattern.empty() && patterns[pattern].find(value);
  };
  add_pattern_function(
      registry,
      {{"rlike", "regexp"}, "text rlike pattern", "Whether a Java regular expression matches any part."},
      {{text, text}, TypeKind::boolean}, row_kernel(TypeKind::boolean, matches));
  add_pattern_function(registry,
                       {{"regexp_replace"},
                        "regexp_replace(text, pattern, replacement)",
                        "Replaces every match. In the replacement, $1 or ${name} stands for a group."},
                       {{text, text, text}, text}, row_kernel(text, Replace()));
  add_pattern_function(registry,
                       {{"regexp_extract"},
                        "regexp_extract(text, pattern[, group])",
                        "A group of the first match, by default group 1; empty if nothing matches."},
                       {{text, text, TypeKind::bigint}, text, {Value(int64_t{1})}},
                       row_kernel(text, Extract()));
  add_pattern_function(
      registry, {{"split"}, "split(text, pattern)", "The pieces between matches, empty ones included."},
      {{text, text}, Type::array(text)}, SplitToArray());
  add_kernel(registry,
             {{"str_to_map"},
              "str_to_map(text[, between_pairs[, within_pair]])",
              "The map that text such as 'a:1,b:2' stands for. Both separators are patterns."},
             {{text, text, text}, Type::map(text, text), {Value(), Value()}}, SplitToMap());
}

}  // namespace hq
