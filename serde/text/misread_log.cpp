#include "serde/text/misread_log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "core/ascii.hpp"
#include "core/calendar.hpp"
#include "core/text_conversion.hpp"
#include "serde/text/encoding.hpp"

namespace hq {
namespace {

/// A title and a blank line or two may precede the column names.
constexpr uint64_t most_title_lines = 5;

bool contains_any(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

std::string cause_in_value(std::string_view value, const Type& type) {
  if (value.starts_with('"') || value.ends_with('"')) {
    return "Delimited text knows no quotes; OpenCSVSerde does";
  }
  if (trim(value) != value && type.is_primitive() && !parse_value(trim(value), type).is_null()) {
    return "It has spaces around it; declare the column STRING and CAST it";
  }
  if (type.is_numeric() && parse_double(value) && contains_any(value, "0123456789")) {
    return type.is_integral() && contains_any(value, "eE") ? "An integer cannot have an exponent"
                                                           : "It is out of the type's range";
  }
  if (type.is_numeric() && contains_any(value, "0123456789")) {
    return "A number is written as in -1234.5, with a decimal point and no other marks";
  }
  if (type.is(TypeKind::date)) {
    return "A date is written yyyy-MM-dd; declare the column STRING to convert another form";
  }
  if (type.is(TypeKind::timestamp)) {
    return "A timestamp is written yyyy-MM-dd HH:mm:ss; the property timestamp.formats allows other forms";
  }
  if (type.is(TypeKind::boolean)) {
    return "A boolean is true or false; hive.lazysimple.extended_boolean_literal=true allows t, f, 1 and 0";
  }
  if (!type.is_primitive()) {
    return "Check COLLECTION ITEMS TERMINATED BY and MAP KEYS TERMINATED BY";
  }
  return "Check the column's type and the order of the columns, or name the text in NULL DEFINED AS";
}

/// Whether text that starts with `y-m-d` names a day that the calendar lacks.
bool is_impossible_date(std::string_view text) {
  std::array<int, 3> parts{};
  const char* at = text.data();
  const char* end = at + text.size();
  for (int& part : parts) {
    const auto [next, error] = std::from_chars(at, end, part);
    if (error != std::errc() || (&part != &parts.back() && (next == end || *next != '-'))) {
      return false;
    }
    at = next == end ? end : next + 1;
  }
  const auto [year, month, day] = parts;
  return month < 1 || month > 12 || day < 1 || day > days_in_month(year, month);
}

}  // namespace

std::string place_of_line(LineReader& lines, size_t line) {
  const std::string& path = lines.range().file.path;
  return fmt::format("line {}{}{}", lines.line_number(line), path.empty() ? "" : " of ", path);
}

void warn_at_line(Warnings& warnings, std::string key, uint64_t count, const LineReader& lines, size_t line,
                  const std::function<std::string()>& describe) {
  constexpr int offset_bits = 40;
  const uint64_t offset = lines.block().offset + lines.block().start(line);
  Warning warning{
      .key = std::move(key), .count = count, .rank = (lines.range().file_number << offset_bits) + offset};
  if (warnings.would_lead(warning.key, warning.rank)) {
    warning.text = describe();
  }
  warnings.add(std::move(warning));
}

void LineTally::warn(Warnings* warnings, std::string key, LineReader& lines,
                     const std::function<std::string(const std::string& place)>& describe) {
  if (const uint64_t count = std::exchange(count_, 0); count > 0 && warnings != nullptr) {
    warn_at_line(*warnings, std::move(key), count, lines, first_line_,
                 [&] { return describe(place_of_line(lines, first_line_)); });
  }
}

std::string quote_value(std::string_view value) {
  constexpr size_t most_bytes = 60;
  std::string quoted = "'";
  while (!value.empty() && quoted.size() < most_bytes) {
    const size_t length = utf8_character_length(value);
    const auto byte = static_cast<unsigned char>(value[0]);
    if (const size_t known = std::string_view("\t\n\r").find(value[0]); known != std::string_view::npos) {
      quoted += {'\\', "tnr"[known]};
    } else if (length == 0 || byte < ' ') {
      quoted += fmt::format("\\{:03o}", byte);
    } else {
      quoted += value.substr(0, length);
    }
    value.remove_prefix(std::max<size_t>(length, 1));
  }
  return quoted + (value.empty() ? "'" : "...'");
}

MisreadLog::MisreadLog(const TextFormat& format, LineReader& lines, Warnings* warnings)
    : format_(format), lines_(lines), warnings_(warnings) {}

void MisreadLog::Tally::note(size_t new_line, size_t new_column, std::optional<std::string_view> new_value) {
  if (count++ == 0 || std::pair(new_line, new_column) < std::pair(line, column)) {
    line = new_line;
    column = new_column;
    value = new_value;
  }
}

void MisreadLog::note_unfit(size_t line, size_t column, std::string_view value) {
  unfit_.note(line, column, value);
}

void MisreadLog::note_missing(size_t line, size_t column) {
  const std::string_view text = lines_.block().line(line);
  // A program may well write fewer fields than TRANSFORM names.
  if (!format_.for_program &&
      (text.empty() ||
       (text.find(format_.lines.separator) == std::string_view::npos && other_separator(text)))) {
    unfit_.note(line, column, std::nullopt);
  }
}

void MisreadLog::note_not_utf8(size_t line, size_t column) {
  not_utf8_.note(line, column, std::nullopt);
}

void MisreadLog::check_date(size_t line, size_t column, std::string_view value) {
  const Type& type = format_.columns[column].type;
  const bool has_hive_form =
      type.is(TypeKind::date) || (type.is(TypeKind::timestamp) && format_.timestamp_formats.empty());
  if (has_hive_form && is_impossible_date(value)) {
    impossible_dates_.note(line, column, value);
  }
}

void MisreadLog::flush() {
  if (impossible_dates_.count > 0) {
    flush(impossible_dates_, "impossible dates in ", &MisreadLog::describe_impossible_date);
  }
  if (unfit_.count > 0) {
    flush(unfit_, "unfit values in ", &MisreadLog::describe_unfit);
  }
  if (not_utf8_.count > 0) {
    flush(not_utf8_, "bad encoding in ", &MisreadLog::describe_not_utf8);
  }
}

void MisreadLog::flush(Tally& tally, const std::string& kind,
                       std::string (MisreadLog::*describe)(const Tally&)) {
  const Tally first = std::exchange(tally, {});
  if (warnings_ != nullptr) {
    warn_at_line(*warnings_, kind + format_.subject, first.count, lines_, first.line,
                 [&] { return (this->*describe)(first); });
  }
}

std::string MisreadLog::describe_unfit(const Tally& first) {
  const Field& column = format_.columns[first.column];
  const std::string what =
      first.value ? quote_value(*first.value) + " does not fit" : "there is no value for";
  return fmt::format("{{count}} value(s) in {} became NULL. The first is in {}, where {} column {} ({}). {}.",
                     format_.subject, place_of_line(lines_, first.line), what, column.name,
                     column.type.name(), likely_cause(first));
}

std::string MisreadLog::describe_impossible_date(const Tally& first) {
  return fmt::format(
      "{{count}} date(s) in {} do not exist, and were carried over into another month. The first is {} in "
      "{}, column {}. "
      "A date is written yyyy-MM-dd.",
      format_.subject, quote_value(*first.value), place_of_line(lines_, first.line),
      format_.columns[first.column].name);
}

std::string MisreadLog::describe_not_utf8(const Tally& first) {
  return fmt::format(
      "{{count}} value(s) in {} are not UTF-8. The first is in {}, column {}. Name the file's encoding in "
      "the "
      "property serialization.encoding, such as windows-1252 or UTF-16.",
      format_.subject, place_of_line(lines_, first.line), format_.columns[first.column].name);
}

/// The usual separator that a line has most of, if that is not the table's and the line is short of fields.
std::optional<char> MisreadLog::other_separator(std::string_view line) const {
  ptrdiff_t most = std::ranges::count(line, format_.lines.separator);
  if (most + 1 >= std::ssize(format_.columns)) {
    return std::nullopt;
  }
  std::optional<char> best;
  for (const char candidate : std::string_view("\1\t|;,")) {
    const ptrdiff_t count = std::count(line.begin(), line.end(), candidate);
    if (count > most) {
      best = candidate;
      most = count;
    }
  }
  return best;
}

std::string MisreadLog::likely_cause(const Tally& first) {
  const std::string_view line = lines_.block().line(first.line);
  const Field& column = format_.columns[first.column];
  if (line.find('\0') != std::string_view::npos) {
    return "The file seems to be UTF-16 or not text at all; the property serialization.encoding names an "
           "encoding";
  }
  if (trim(line).empty()) {
    return "The line is blank";
  }
  if (const auto separator = other_separator(line)) {
    return fmt::format("The line seems to be separated by {}, not by {}; see {}", spell_separator(*separator),
                       spell_separator(format_.lines.separator), format_.separator_clause);
  }
  const uint64_t number = lines_.line_number(first.line);
  const bool opens_file = number == format_.lines.header_lines + 1 && !contains_any(line, "0123456789") &&
                          !column.type.is(TypeKind::boolean);
  if (!format_.for_program && number <= format_.lines.header_lines + most_title_lines &&
      (opens_file || equals_ignoring_case(*first.value, column.name))) {
    return fmt::format("If that is a title row, set the table property skip.header.line.count to {}", number);
  }
  const auto fields = static_cast<size_t>(std::ranges::count(line, format_.lines.separator)) + 1;
  if (!format_.has_long_separator && fields > format_.columns.size() &&
      line.find('"') == std::string_view::npos && !format_.last_column_takes_rest &&
      !contains_any(*first.value, "0123456789")) {
    return fmt::format("The line has {} fields for {} columns; a value may hold the separator", fields,
                       format_.columns.size());
  }
  return cause_in_value(*first.value, column.type);
}

}  // namespace hq
