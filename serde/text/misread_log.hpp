#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/statement_context.hpp"
#include "serde/text/line_reader.hpp"
#include "serde/text/text_format.hpp"

namespace hq {

/// Turns values that were likely not read as they were meant into one warning of each kind a table, which
/// gives the count, the first place and the likely cause. One task owns it.
class MisreadLog {
 public:
  /// Lines are those of the current block of `lines`. Without `warnings` it does nothing.
  MisreadLog(const TextFormat& format, LineReader& lines, Warnings* warnings);

  /// A value became NULL because it does not fit its column's type.
  void note_unfit(size_t line, size_t column, std::string_view value);
  /// A line is too short to have a column. That is normal after columns were added, and counts only for a
  /// line that is blank or seems to have another separator.
  void note_missing(size_t line, size_t column);
  void note_not_utf8(size_t line, size_t column);
  /// For a value that was read: Hive takes February 30 for a day in March.
  void check_date(size_t line, size_t column, std::string_view value);
  /// Passes on what was noted. Call it before the block changes.
  void flush();

 private:
  struct Tally {
    uint64_t count = 0;
    size_t line = 0;
    size_t column = 0;
    std::optional<std::string_view> value;

    void note(size_t line, size_t column, std::optional<std::string_view> value);
  };

  void flush(Tally& tally, const std::string& kind, std::string (MisreadLog::*describe)(const Tally&));
  std::string describe_unfit(const Tally& first);
  std::string describe_impossible_date(const Tally& first);
  std::string describe_not_utf8(const Tally& first);
  std::optional<char> other_separator(std::string_view line) const;
  std::string likely_cause(const Tally& first);

  const TextFormat& format_;
  LineReader& lines_;
  Warnings* warnings_;
  Tally unfit_;
  Tally impossible_dates_;
  Tally not_utf8_;
};

/// `line 7 of /data/sales.csv`, for a line of the current block.
std::string place_of_line(LineReader& lines, size_t line);

/// Adds `count` cases to the warning of a key. `describe` is called if `line`, of the current block, is the
/// first place so far.
void warn_at_line(Warnings& warnings, std::string key, uint64_t count, const LineReader& lines, size_t line,
                  const std::function<std::string()>& describe);

/// Counts the lines of one block that share a fault.
class LineTally {
 public:
  /// Lines come in ascending order. True for the first.
  bool note(size_t line) {
    first_line_ = count_ == 0 ? line : first_line_;
    return count_++ == 0;
  }
  /// Passes on what was noted, if there are `warnings`. `describe` gets the place of the first line.
  void warn(Warnings* warnings, std::string key, LineReader& lines,
            const std::function<std::string(const std::string& place)>& describe);

 private:
  uint64_t count_ = 0;
  size_t first_line_ = 0;
};

/// The start of a value, in quotes and with control characters spelt out, for a message.
std::string quote_value(std::string_view value);

}  // namespace hq
