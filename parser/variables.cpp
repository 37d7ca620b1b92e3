#include "parser/variables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <unordered_set>
#include <utility>

#include "core/limits.hpp"
#include "parser/lexer.hpp"

namespace hq {
namespace {

// Each becomes a warning.
constexpr size_t max_undefined = 100;

SourceRange range_between(size_t start, size_t end) {
  return {static_cast<uint32_t>(start), static_cast<uint32_t>(end - start)};
}

size_t end_of(SourceRange range) {
  return size_t{range.offset} + range.length;
}

// The next `${...}` from `position` on, with those nested in its name.
std::optional<SourceRange> find_variable(std::string_view text, size_t position) {
  for (size_t start = text.find("${", position); start != std::string_view::npos;
       start = text.find("${", start + 1)) {
    const size_t end = syntax::variable_end(text, start);
    if (end != std::string_view::npos && text[start + 2] != '}') {
      return range_between(start, end);
    }
  }
  return std::nullopt;
}

// Expands the variables of one text, and all that they lead to.
class Expansion {
 public:
  Expansion(const VariableLookup& lookup, int max_depth) : lookup_(lookup), max_depth_(max_depth) {}

  std::string value_at(std::string_view text, SourceRange variable) {
    written_ = variable;
    undefined_.clear();
    lookups_ = 0;
    return value_of(text.substr(variable.offset, variable.length), 0);
  }

  /// Those met by the last call.
  const std::vector<std::string>& undefined() const { return undefined_; }

 private:
  std::string value_of(std::string_view variable, int depth) {
    const std::string name = expanded(variable.substr(2, variable.size() - 3), depth);
    // Values that each name the next one twice would otherwise double at every level.
    constexpr size_t max_lookups = 100'000;
    if (++lookups_ > max_lookups) {
      throw parse_error(fmt::format("This variable leads to more than {} others", max_lookups), written_);
    }
    const std::optional<std::string> value = lookup_(name);
    if (!value) {
      undefined_.push_back(name);
      return "${" + name + "}";
    }
    if (depth >= max_depth_) {
      throw parse_error(fmt::format("The variable '{}' refers to itself, or lies more than {} variables deep "
                                    "(hive.variable.substitute.depth)",
                                    name, max_depth_),
                        written_);
    }
    bytes_ += value->size();
    if (bytes_ > max_statement_bytes) {
      throw parse_error(fmt::format("The variables expand to more than {} MiB", max_statement_bytes >> 20),
                        written_);
    }
    return expanded(*value, depth + 1);
  }

  std::string expanded(std::string_view text, int depth) {
    std::string result;
    size_t position = 0;
    while (const auto variable = find_variable(text, position)) {
      result += text.substr(position, variable->offset - position);
      result += value_of(text.substr(variable->offset, variable->length), depth);
      position = end_of(*variable);
    }
    return result += text.substr(position);
  }

  const VariableLookup& lookup_;
  int max_depth_;
  SourceRange written_;
  size_t bytes_ = 0;
  size_t lookups_ = 0;
  std::vector<std::string> undefined_;
};

// Tells, for rising offsets, whether each is in a comment.
class CommentFinder {
 public:
  explicit CommentFinder(std::string_view text) : lexer_(text), token_(lexer_.next()) {}

  bool covers(size_t offset) {
    while (token_.kind != syntax::TokenKind::end && token_.end() <= offset) {
      token_ = lexer_.next();
    }
    return offset < token_.offset;
  }

 private:
  syntax::Lexer lexer_;
  syntax::Token token_;
};

// Where the byte at `offset` of the substituted text was written.
SourceRange written_byte(const std::vector<Replacement>& replacements, size_t offset) {
  const auto after =
      std::partition_point(replacements.begin(), replacements.end(),
                           [&](const Replacement& each) { return each.substituted.offset <= offset; });
  if (after != replacements.begin()) {
    const Replacement& last = *(after - 1);
    if (offset < end_of(last.substituted)) {
      return last.written;
    }
    offset = offset - end_of(last.substituted) + end_of(last.written);
  }
  return range_between(offset, offset + 1);
}

}  // namespace

SourceRange SubstitutedText::written_range(SourceRange range) const {
  const size_t start = written_byte(replacements, range.offset).offset;
  return range_between(start,
                       range.length == 0 ? start : end_of(written_byte(replacements, end_of(range) - 1)));
}

SubstitutedText substitute_variables(std::string_view written, const VariableLookup& lookup, int max_depth) {
  // Each level takes stack, whatever the setting says.
  Expansion expansion(lookup, std::min(max_depth, static_cast<int>(max_nesting)));
  check_statement_bytes(written.size());
  std::unordered_set<std::string> undefined;
  SubstitutedText result;
  CommentFinder comments(written);
  size_t position = 0;
  while (const auto variable = find_variable(written, position)) {
    result.text += written.substr(position, variable->offset - position);
    const size_t start = result.text.size();
    result.text += expansion.value_at(written, *variable);
    result.replacements.push_back({*variable, range_between(start, result.text.size())});
    for (const std::string& name : expansion.undefined()) {
      if (!comments.covers(variable->offset) && result.undefined.size() < max_undefined &&
          undefined.insert(name).second) {
        result.undefined.push_back({name, *variable});
      }
    }
    position = end_of(*variable);
  }
  result.text += written.substr(position);
  return result;
}

}  // namespace hq
