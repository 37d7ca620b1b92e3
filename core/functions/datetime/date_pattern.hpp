#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/type.hpp"

namespace hq {

inline constexpr std::array<std::string_view, 7> weekday_names = {
    "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"};
inline constexpr std::array<std::string_view, 12> month_names = {
    "January", "February", "March",     "April",   "May",      "June",
    "July",    "August",   "September", "October", "November", "December"};

/// A pattern of Java's `SimpleDateFormat`, in UTC and with the names and weeks of the United States.
class DatePattern {
 public:
  /// Nothing if a letter has no meaning or a quote is not closed.
  static std::optional<DatePattern> compile(std::string_view text);

  void format(std::string& out, Int128 nanos) const;

  /// `strict` is for the fields of files: it takes the whole text, fields must be in range, and `S` is a
  /// fraction, cut to milliseconds.
  enum class Match : uint8_t { prefix, strict };

  /// Lenient, as Java is: a field out of range carries over. A year of two digits is put in the hundred years
  /// that start 80 years before `this_year`.
  std::optional<Int128> parse(std::string_view text, int64_t this_year, Match match = Match::prefix) const;

  bool uses(char letter) const;

  /// A run of one letter, or literal text if `letter` is 0.
  struct Part {
    char letter = 0;
    size_t count = 0;
    std::string literal;
  };

 private:
  void add_literal(char c);

  std::vector<Part> parts_;
};

std::string invalid_pattern_message(std::string_view pattern);

/// The Sunday on or before a day. Week 1 of a year or month is the week of its first day.
int64_t start_of_us_week(int64_t days);

}  // namespace hq
