#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/functions/datetime/date_pattern.hpp"
#include "serde/serde.hpp"
#include "serde/text/line_reader.hpp"

namespace hq {

/// The properties of LazySimpleSerDe, checked and with their defaults.
struct TextFormat {
  std::string subject;
  std::vector<Field> columns;
  LineFormat lines;
  /// One a level of nesting, from the fields of a row on. A map takes two levels.
  std::string separators;
  /// For messages: where a user sets the first of them.
  std::string_view separator_clause = "FIELDS TERMINATED BY";
  /// Whether `lines.separator` is only the first byte of the real one.
  bool has_long_separator = false;
  std::string null_text;
  bool last_column_takes_rest = false;
  bool binary_as_base64 = true;
  bool extended_booleans = false;
  /// Tried in order before Hive's own form. No pattern stands for milliseconds since 1970.
  std::vector<std::optional<DatePattern>> timestamp_formats;
  bool nested_as_json = false;
  bool for_program = false;
};

/// As in Java, any text but `true` is false.
bool flag_property(const RowFormat& format, const std::string& name, bool fallback = false);

/// Throws a semantic error for a property that makes no sense.
TextFormat read_text_format(const RowFormat& format);

/// A separator as HiveQL spells it: `'\t'`, `'\001'`, `','`.
std::string spell_separator(char separator);

}  // namespace hq
