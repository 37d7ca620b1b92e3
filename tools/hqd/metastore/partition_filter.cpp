#include "tools/hqd/metastore/partition_filter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <compare>
#include <optional>
#include <tuple>
#include <utility>

#include "core/ascii.hpp"

namespace hq::hms {
namespace {

using Values = std::vector<std::string>;

/// Spark writes a list of 1,000 values as a flat chain of ORs, which adds no depth here.
constexpr int max_filter_depth = 200;
constexpr std::string_view null_partition = "__HIVE_DEFAULT_PARTITION__";

struct FilterToken {
  enum class Kind : uint8_t { end, word, constant, symbol };
  Kind kind = Kind::end;
  std::string text;
};

std::optional<int64_t> integer_in(std::string_view text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// Unordered for a value that is NULL as one of the key's type.
std::partial_ordering compare_values(const Type& type, const std::string& value,
                                     const std::string& constant) {
  if (type.is_integral()) {
    const std::optional<int64_t> number = integer_in(value);
    return number ? *number <=> integer_in(constant).value_or(0) : std::partial_ordering::unordered;
  }
  return value == null_partition && !type.is_text() ? std::partial_ordering::unordered : value <=> constant;
}

bool satisfies(std::partial_ordering order, std::string_view comparison) {
  if (order == std::partial_ordering::unordered) {
    return false;
  }
  if (comparison == "!=" || comparison == "<>") {
    return order != 0;
  }
  return comparison.find(order < 0 ? '<' : order > 0 ? '>' : '=') != std::string_view::npos;
}

class FilterParser {
 public:
  FilterParser(std::string_view text, const std::vector<ColumnDefinition>& keys)
      : text_(text), rest_(text), keys_(keys) {
    advance();
  }

  PartitionTest parse() {
    PartitionTest test = disjunction(0);
    if (token_.kind != FilterToken::Kind::end) {
      throw unexpected("AND, OR or the end");
    }
    return test;
  }

 private:
  PartitionTest disjunction(int depth) {
    std::vector<PartitionTest> tests = {conjunction(depth)};
    while (accept("or")) {
      tests.push_back(conjunction(depth));
    }
    return any_passes(std::move(tests));
  }

  PartitionTest conjunction(int depth) {
    std::vector<PartitionTest> tests = {term(depth)};
    while (accept("and")) {
      tests.push_back(term(depth));
    }
    return all_pass(std::move(tests));
  }

  PartitionTest term(int depth) {
    if (accept("(")) {
      if (depth == max_filter_depth) {
        throw invalid("it is nested too deeply");
      }
      // Spark writes `(day) in (...)`.
      if (token_.kind == FilterToken::Kind::word && trim(rest_).starts_with(')')) {
        const size_t place = key();
        expect(")");
        return condition_on(place);
      }
      PartitionTest test = disjunction(depth + 1);
      expect(")");
      return test;
    }
    if (!at_constant()) {
      return condition_on(key());
    }
    const std::string value = constant();
    std::string comparison = comparison_symbol();
    if (comparison != "<>") {
      std::ranges::transform(comparison, comparison.begin(), [](char c) {
        return c == '<' ? '>' : c == '>' ? '<' : c;
      });
    }
    return compared(key(), comparison, value);
  }

  PartitionTest condition_on(size_t place) {
    if (accept("like")) {
      return [place, pattern = constant()](const Values& values) {
        return matches_like(values[place], pattern);
      };
    }
    const bool negated = accept("not");
    std::vector<PartitionTest> tests;
    if (accept("between")) {
      tests.push_back(compared(place, negated ? "<" : ">=", constant()));
      expect("and");
      tests.push_back(compared(place, negated ? ">" : "<=", constant()));
      return negated ? any_passes(std::move(tests)) : all_pass(std::move(tests));
    }
    if (accept("in")) {
      expect("(");
      for (bool more = true; more; more = accept(",")) {
        tests.push_back(compared(place, negated ? "!=" : "=", constant()));
      }
      expect(")");
      return negated ? all_pass(std::move(tests)) : any_passes(std::move(tests));
    }
    if (negated) {
      throw unexpected("BETWEEN or IN");
    }
    const std::string comparison = comparison_symbol();
    return compared(place, comparison, constant());
  }

  PartitionTest compared(size_t place, const std::string& comparison, const std::string& value) const {
    const Type& type = keys_[place].type;
    if (!type.is_integral() && !type.is_text() && !type.is(TypeKind::date)) {
      throw invalid(fmt::format("a key of the type {} cannot be compared", type.name()));
    }
    if (type.is_integral() && !integer_in(value)) {
      throw invalid(fmt::format("{} is a number, and '{}' is not", keys_[place].name, value));
    }
    return [=](const Values& values) {
      return satisfies(compare_values(type, values[place], value), comparison);
    };
  }

  static PartitionTest any_passes(std::vector<PartitionTest> tests) {
    return [tests = std::move(tests)](const Values& values) {
      return std::ranges::any_of(tests, [&](const PartitionTest& test) { return test(values); });
    };
  }

  static PartitionTest all_pass(std::vector<PartitionTest> tests) {
    return [tests = std::move(tests)](const Values& values) {
      return std::ranges::all_of(tests, [&](const PartitionTest& test) { return test(values); });
    };
  }

  size_t key() {
    const auto found = std::ranges::find(keys_, to_lower(token_.text), &ColumnDefinition::name);
    if (token_.kind != FilterToken::Kind::word || found == keys_.end()) {
      throw unexpected("a partition key");
    }
    advance();
    return static_cast<size_t>(found - keys_.begin());
  }

  /// `date '2024-03-05'` too.
  bool at_constant() const {
    return token_.kind == FilterToken::Kind::constant ||
           (equals_ignoring_case(token_.text, "date") && trim(rest_).find_first_of("'\"") == 0);
  }

  std::string constant() {
    if (!at_constant()) {
      throw unexpected("a constant");
    }
    accept("date");
    return advance();
  }

  std::string comparison_symbol() {
    for (const char* symbol : {"=", "!=", "<>", "<", "<=", ">", ">="}) {
      if (accept(symbol)) {
        return symbol;
      }
    }
    throw unexpected("a comparison");
  }

  bool accept(std::string_view text) {
    if (token_.kind == FilterToken::Kind::constant || !equals_ignoring_case(token_.text, text)) {
      return false;
    }
    advance();
    return true;
  }

  void expect(std::string_view text) {
    if (!accept(text)) {
      throw unexpected(to_upper(text));
    }
  }

  /// Gives the text of the token that it leaves.
  std::string advance() { return std::exchange(token_, next_token()).text; }

  FilterToken next_token() {
    using Kind = FilterToken::Kind;
    rest_ = trim(rest_);
    if (rest_.empty()) {
      return {};
    }
    const char first = rest_.front();
    if (first == '"' || first == '\'' || first == '`') {
      // There are no escapes: a client quotes with the mark that the value lacks.
      const size_t close = rest_.find(first, 1);
      if (close == std::string_view::npos) {
        throw invalid("a quote is never closed");
      }
      return {first == '`' ? Kind::word : Kind::constant, take(close + 1).substr(1, close - 1)};
    }
    const auto is_part = [](char c) {
      return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '-';
    };
    if (is_part(first)) {
      const std::string text =
          take(static_cast<size_t>(std::ranges::find_if_not(rest_, is_part) - rest_.begin()));
      return {text.find_first_not_of("0123456789-") == std::string::npos ? Kind::constant : Kind::word, text};
    }
    return {Kind::symbol, take(std::max<size_t>(1, std::min(rest_.find_first_not_of("<>=!"), rest_.size())))};
  }

  std::string take(size_t size) {
    std::string text(rest_.substr(0, size));
    rest_.remove_prefix(size);
    return text;
  }

  Error invalid(std::string_view reason) const {
    constexpr size_t shown = 200;
    return {ErrorKind::parse,
            fmt::format("Invalid partition filter '{}': {}", text_.substr(0, shown), reason)};
  }

  Error unexpected(std::string_view wanted) const {
    return invalid(fmt::format("expected {}, not '{}'", wanted, token_.text));
  }

  std::string_view text_;
  std::string_view rest_;
  const std::vector<ColumnDefinition>& keys_;
  FilterToken token_;
};

/// The length of the UTF-8 character that `text` starts with.
size_t character_size(std::string_view text) {
  size_t size = 1;
  while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0) == 0x80) {
    ++size;
  }
  return size;
}

}  // namespace

PartitionTest parse_partition_filter(std::string_view filter, const std::vector<ColumnDefinition>& keys) {
  if (trim(filter).empty()) {
    return [](const Values&) { return true; };
  }
  return FilterParser(filter, keys).parse();
}

bool matches_like(std::string_view text, std::string_view pattern) {
  // After a mismatch only the latest wildcard need take one more character.
  std::optional<std::pair<std::string_view, std::string_view>> retry;
  while (!text.empty() || !pattern.empty()) {
    const size_t escape = pattern.size() > 1 && pattern.front() == '\\' ? 1 : 0;
    if (pattern.starts_with('%') || pattern.starts_with(".*")) {
      pattern.remove_prefix(pattern.front() == '%' ? 1 : 2);
      retry = {text, pattern};
    } else if (!text.empty() && (pattern.starts_with('.') || pattern.starts_with('_'))) {
      text.remove_prefix(character_size(text));
      pattern.remove_prefix(1);
    } else if (!text.empty() && !pattern.empty() && text.front() == pattern[escape]) {
      text.remove_prefix(1);
      pattern.remove_prefix(escape + 1);
    } else if (retry && !retry->first.empty()) {
      retry->first.remove_prefix(character_size(retry->first));
      std::tie(text, pattern) = *retry;
    } else {
      return false;
    }
  }
  return true;
}

}  // namespace hq::hms
