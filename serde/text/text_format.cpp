#include "serde/text/text_format.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/ascii.hpp"
#include "core/text_conversion.hpp"
#include "serde/text/encoding.hpp"

namespace hq {
namespace {

/// Hive takes a small number for a byte's code, and of any other text the low byte of its first character.
char byte_of(const std::optional<std::string>& text, char fallback) {
  if (!text || text->empty()) {
    return fallback;
  }
  if (text->find('.') == std::string::npos) {
    if (const auto code = parse_integer(*text, TypeKind::tinyint)) {
      return static_cast<char>(*code);
    }
  }
  const size_t length = utf8_character_length(*text);
  if (length < 2) {
    return text->front();
  }
  return static_cast<char>((*text)[length - 2] << 6 | ((*text)[length - 1] & 0x3f));
}

std::optional<std::string> either_property(const RowFormat& format, const std::string& name,
                                           const std::string& other_name) {
  const auto value = format.property(name);
  return value ? value : format.property(other_name);
}

size_t line_count(const RowFormat& format, const std::string& name) {
  const std::string text = format.property(name).value_or("0");
  const auto count = parse_integer(trim(text), TypeKind::integer);
  if (!count || *count < 0) {
    throw semantic_error(
        fmt::format("{} of {} must be a number of lines, not '{}'", name, format.subject, text));
  }
  return static_cast<size_t>(*count);
}

/// How many separators a value of this type uses.
size_t levels_of(const Type& type) {
  size_t deepest = 0;
  for (const Field& field : type.fields()) {
    deepest = std::max(deepest, levels_of(field.type));
  }
  return type.is_primitive() ? 0 : deepest + 1;
}

std::string read_separators(const RowFormat& format) {
  std::string separators = {
      byte_of(either_property(format, "field.delim", "serialization.format"), '\1'),
      // Hive 2 and those before it misspelt the name.
      byte_of(either_property(format, "collection.delim", "colelction.delim"), '\2'),
      byte_of(format.property("mapkey.delim"), '\3'),
  };
  // Deeper levels take the control characters that text does not use, and then the bytes above ASCII.
  constexpr std::string_view used_by_text = "\t\n\f\r\x1b";
  for (int code = 4; code < 256; ++code) {
    if ((code < ' ' || code > 127) && used_by_text.find(static_cast<char>(code)) == std::string_view::npos) {
      separators += static_cast<char>(code);
    }
  }
  // Hive escapes this many even in a flat table.
  size_t needed = 8;
  for (const Field& column : format.columns) {
    needed = std::max(needed, 1 + levels_of(column.type));
    if (needed > separators.size()) {
      throw semantic_error(
          fmt::format("Column {} of {} is nested deeper than the {} levels that text can hold", column.name,
                      format.subject, separators.size() - 1));
    }
  }
  return separators.substr(0, needed);
}

/// Commas separate the patterns, unless a backslash precedes them.
std::vector<std::string> split_patterns(std::string_view list) {
  std::vector<std::string> patterns;
  for (const std::string_view piece : split(list, ',')) {
    if (!patterns.empty() && patterns.back().ends_with('\\')) {
      patterns.back().back() = ',';
      patterns.back() += piece;
    } else if (!piece.empty()) {
      patterns.emplace_back(piece);
    }
  }
  return patterns;
}

std::vector<std::optional<DatePattern>> read_timestamp_formats(const RowFormat& format) {
  std::vector<std::optional<DatePattern>> patterns;
  for (const std::string& text : split_patterns(format.property("timestamp.formats").value_or(""))) {
    if (equals_ignoring_case(text, "millis")) {
      patterns.emplace_back();
    } else if (!patterns.emplace_back(DatePattern::compile(text))) {
      throw semantic_error(
          fmt::format("timestamp.formats of {}: {}", format.subject, invalid_pattern_message(text)));
    }
  }
  return patterns;
}

}  // namespace

bool flag_property(const RowFormat& format, const std::string& name, bool fallback) {
  const auto value = format.property(name);
  return value ? equals_ignoring_case(*value, "true") : fallback;
}

TextFormat read_text_format(const RowFormat& format) {
  TextFormat text{
      .subject = format.subject,
      .columns = format.columns,
      .separators = read_separators(format),
      .null_text = format.property("serialization.null.format").value_or("\\N"),
      .last_column_takes_rest = flag_property(format, "serialization.last.column.takes.rest"),
      .binary_as_base64 = flag_property(format, "hive.serialization.decode.binary.as.base64", true),
      .extended_booleans = flag_property(format, "hive.lazysimple.extended_boolean_literal"),
      .timestamp_formats = read_timestamp_formats(format),
      .for_program = format.for_program,
  };
  text.lines.separator = text.separators[0];
  if (const auto escape = format.property("escape.delim")) {
    text.lines.escape = byte_of(escape, '\\');
  }
  text.lines.header_lines = line_count(format, "skip.header.line.count");
  text.lines.footer_lines = line_count(format, "skip.footer.line.count");
  text.lines.encoding = encoding_name(format.property("serialization.encoding").value_or("UTF-8"));
  if (byte_of(format.property("line.delim"), '\n') != '\n') {
    throw unsupported(fmt::format("A line.delim other than '\\n', as in {},", format.subject));
  }
  return text;
}

std::string spell_separator(char separator) {
  const auto code = static_cast<unsigned char>(separator);
  if (separator == '\t') {
    return "'\\t'";
  }
  return code < ' ' || code > '~' ? fmt::format("'\\{:03o}'", code) : fmt::format("'{}'", separator);
}

}  // namespace hq
