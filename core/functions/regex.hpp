#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace hq {

struct RegexOptions {
  bool ignore_case = false;
  /// Lets `.` match a line break.
  bool dot_all = false;
  /// The pattern must match all of the text, as with Java's `matches`.
  bool whole = false;
};

/// A regular expression in Java's syntax, for UTF-8 text. It remembers its last match, so one thread owns it.
class Regex {
 public:
  /// Throws a semantic error that says what is wrong with a bad pattern.
  explicit Regex(std::string_view pattern, RegexOptions options = {});
  Regex(Regex&&) noexcept;
  Regex& operator=(Regex&&) noexcept;
  ~Regex();

  const std::string& pattern() const;
  /// Not counting group 0, which is the whole match.
  size_t group_count() const;
  std::optional<size_t> group_number(std::string_view name) const;

  /// Looks for the first match. Throws an execution error if the pattern backtracks beyond all reason.
  bool find(std::string_view text);
  /// Looks for the match after the last one, in the same text, which must still exist.
  bool find_next();

  /// What a group took in the last match: a part of the text, or nothing if the group had no part in it.
  std::optional<std::string_view> group(size_t number) const;
  /// The last match's offsets in the text.
  size_t match_begin() const;
  size_t match_end() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hq
