#include "parser/token_values.hpp"

#include <fmt/core.h>

#include <charconv>
#include <string_view>

#include "core/ascii.hpp"

namespace hq::syntax {
namespace {

// The value of exactly `count` digits at the start of `text`.
std::optional<uint32_t> leading_digits(std::string_view text, size_t count, int base) {
  uint32_t value = 0;
  if (text.size() < count ||
      std::from_chars(text.data(), text.data() + count, value, base).ptr != text.data() + count) {
    return std::nullopt;
  }
  return value;
}

std::optional<uint32_t> unicode_escape(std::string_view text) {
  return text.starts_with("\\u") ? leading_digits(text.substr(2), 4, 16) : std::nullopt;
}

bool is_high_surrogate(uint32_t unit) {
  return unit >= 0xD800 && unit < 0xDC00;
}

bool is_low_surrogate(uint32_t unit) {
  return unit >= 0xDC00 && unit < 0xE000;
}

void append_utf8(std::string& out, uint32_t code) {
  if (is_high_surrogate(code) || is_low_surrogate(code)) {
    code = '?';  // What Java makes of half a pair.
  }
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const int continuations = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  out += static_cast<char>((0xFF80 >> continuations) | (code >> (6 * continuations)));
  for (int i = continuations - 1; i >= 0; --i) {
    out += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
  }
}

char escaped_character(char c) {
  switch (c) {
    case '0':
      return '\0';
    case 'b':
      return '\b';
    case 'n':
      return '\n';
    case 'r':
      return '\r';
    case 't':
      return '\t';
    case 'Z':
      return '\x1A';
    default:
      return c;
  }
}

// Appends what the escape at the start of `text` stands for, and returns its length.
size_t append_escape(std::string& out, std::string_view text) {
  constexpr size_t unicode_length = 6;
  if (const auto unit = unicode_escape(text)) {
    const auto low = unicode_escape(text.substr(unicode_length));
    if (is_high_surrogate(*unit) && low && is_low_surrogate(*low)) {
      append_utf8(out, 0x10000 + ((*unit - 0xD800) << 10) + (*low - 0xDC00));
      return 2 * unicode_length;
    }
    append_utf8(out, *unit);
    return unicode_length;
  }
  if (const auto octal = leading_digits(text.substr(1), 3, 8); octal && *octal < 0x80) {
    out += static_cast<char>(*octal);
    return 4;
  }
  // LIKE needs to see these two escapes.
  if (text[1] == '%' || text[1] == '_') {
    out += '\\';
  }
  out += escaped_character(text[1]);
  return 2;
}

// One token holds all strings that touch each other, as in 'a''b'.
std::string unescape(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  char quote = '\0';
  for (size_t i = 0; i < text.size();) {
    if (quote == '\0') {
      quote = text[i++];
    } else if (text[i] == quote) {
      quote = '\0';
      ++i;
    } else if (text[i] == '\\') {
      i += append_escape(out, text.substr(i));
    } else {
      out += text[i++];
    }
  }
  return out;
}

std::string hexadecimal_bytes(std::string_view digits, SourceRange range) {
  std::string bytes;
  for (size_t i = 0; i < digits.size(); i += 2) {
    const auto byte = leading_digits(digits.substr(i), 2, 16);
    if (!byte) {
      throw parse_error("Expected pairs of hexadecimal digits after 0x", range);
    }
    bytes += static_cast<char>(*byte);
  }
  return bytes;
}

}  // namespace

std::string written_name(const Token& token) {
  const std::string_view text = token.text();
  if (token.kind != TokenKind::quoted_name) {
    return std::string(text);
  }
  std::string name;
  for (size_t i = 1; i + 1 < text.size(); i += text[i] == '`' ? 2 : 1) {
    name += text[i];
  }
  if (name.empty()) {
    throw parse_error("A name cannot be empty", token.range());
  }
  return name;
}

ast::Name name_of(const Token& token) {
  return {to_lower(written_name(token)), token.range()};
}

std::string string_of(const Token& token) {
  return unescape(token.text());
}

std::optional<std::string> optional_string_of(const Token& token) {
  return token.length == 0 ? std::nullopt : std::optional(string_of(token));
}

std::string charset_string_of(const Token& token) {
  const std::string_view text = token.text();
  const size_t name_end = text.find_first_of(" \t\r\n\f\v'\"");
  const std::string charset = to_upper(text.substr(1, name_end - 1));
  const std::string_view value = trim(text.substr(name_end));
  std::string bytes = value[0] == '0' ? hexadecimal_bytes(value.substr(2), token.range()) : unescape(value);
  if (charset == "UTF-8" || charset == "UTF8" || charset == "ASCII") {
    return bytes;
  }
  if (charset != "ISO-8859-1" && charset != "LATIN1") {
    throw unsupported(fmt::format("A literal in the character set {}", charset), token.range());
  }
  std::string out;
  for (const char byte : bytes) {
    append_utf8(out, static_cast<unsigned char>(byte));
  }
  return out;
}

ast::Literal number_of(const Token& token) {
  using Kind = ast::LiteralKind;
  const std::string_view text = token.text();
  const std::string digits(text.substr(0, text.find_last_of("0123456789.") + 1));
  const std::string suffix = to_upper(text.substr(digits.size()));
  if (suffix == "BD") {
    return {Kind::decimal, digits};
  }
  if (suffix == "D" || digits.find_first_of("eE") != std::string::npos) {
    return {Kind::float64, digits};
  }
  if (suffix.empty()) {
    return {digits.find('.') == std::string::npos ? Kind::integer : Kind::decimal, digits};
  }
  return {suffix == "L" ? Kind::bigint : suffix == "S" ? Kind::smallint : Kind::tinyint, digits};
}

int64_t integer_of(const Token& token) {
  int64_t value = 0;
  const char* end = token.data + token.length;
  const auto [stop, error] = std::from_chars(token.data, end, value);
  if (error == std::errc::result_out_of_range) {
    throw parse_error(fmt::format("The number {} is too large", token.text()), token.range());
  }
  if (stop != end) {
    throw parse_error(fmt::format("Expected a whole number but found '{}'", token.text()), token.range());
  }
  return value;
}

}  // namespace hq::syntax
