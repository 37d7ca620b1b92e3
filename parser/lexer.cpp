#include "parser/lexer.hpp"

#include <algorithm>
#include <array>

#include "core/ascii.hpp"

namespace hq::syntax {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_word_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

bool is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

bool is_quote(char c) {
  return c == '\'' || c == '"';
}

// Comments nest, as Hive's do.
size_t comment_end(std::string_view text, size_t position) {
  size_t depth = 0;
  while (position < text.size()) {
    const std::string_view pair = text.substr(position, 2);
    if (pair == "/*") {
      ++depth;
      position += 2;
    } else if (pair == "*/") {
      position += 2;
      if (--depth == 0) {
        return position;
      }
    } else {
      ++position;
    }
  }
  return npos;
}

bool is_number_suffix(std::string_view suffix, bool whole) {
  const std::string upper = to_upper(suffix);
  return upper.empty() || upper == "BD" || upper == "D" ||
         (whole && (upper == "L" || upper == "S" || upper == "Y"));
}

}  // namespace

size_t quoted_end(std::string_view text, size_t position) {
  const char quote = text[position];
  for (size_t i = position + 1; i < text.size(); ++i) {
    const bool escapes = quote == '`' ? text.substr(i, 2) == "``" : text[i] == '\\';
    if (escapes) {
      ++i;
    } else if (text[i] == quote) {
      return i + 1;
    }
  }
  return npos;
}

size_t variable_end(std::string_view text, size_t position) {
  // No name is this long, and the bound keeps a text full of unclosed marks from taking quadratic time.
  constexpr size_t longest_variable = 1024;
  const size_t limit = std::min(text.size(), position + longest_variable);
  size_t depth = 0;
  for (size_t i = position; i < limit && !is_space(text[i]); ++i) {
    if (text.substr(i, 2) == "${") {
      ++depth;
    } else if (text[i] == '}' && --depth == 0) {
      return i + 1;
    }
  }
  return npos;
}

bool Token::is_word(std::string_view word) const {
  return kind == TokenKind::word && equals_ignoring_case(text(), word);
}

Token Lexer::next() {
  skip_spaces_and_comments();
  if (position_ >= text_.size()) {
    return token_up_to(position_, TokenKind::end);
  }
  const char first = text_[position_];
  if (is_quote(first)) {
    size_t end = quoted_end(text_, position_);
    while (is_quote(at(end))) {
      end = quoted_end(text_, end);
    }
    return token_up_to(end, TokenKind::string);
  }
  if (first == '`') {
    return token_up_to(quoted_end(text_, position_), TokenKind::quoted_name);
  }
  if (const size_t end = number_end(); end != npos) {
    return token_up_to(end, TokenKind::number);
  }
  if (const size_t end = charset_string_end(); end != npos) {
    return token_up_to(end, TokenKind::charset_string);
  }
  if (is_word_character(first)) {
    return token_up_to(word_end(position_), TokenKind::word);
  }
  const std::string_view rest = text_.substr(position_);
  if (rest.starts_with("/*")) {
    return token_up_to(comment_end(text_, position_), TokenKind::hint);
  }
  if (const size_t end = rest.starts_with("${") ? variable_end(text_, position_) : npos; end != npos) {
    return token_up_to(end, TokenKind::variable);
  }
  // DESCRIBE steps into a column with $elem$, $key$ and $value$.
  if (first == '$' && is_word_character(at(position_ + 1)) && at(word_end(position_ + 1)) == '$') {
    return token_up_to(word_end(position_ + 1) + 1, TokenKind::word);
  }
  return token_up_to(symbol_end(), TokenKind::symbol);
}

// Stops at a hint and at an unclosed comment, which are tokens.
void Lexer::skip_spaces_and_comments() {
  while (position_ < text_.size()) {
    const std::string_view rest = text_.substr(position_);
    if (is_space(rest[0])) {
      ++position_;
    } else if (rest.starts_with("--")) {
      position_ = std::min(text_.find_first_of("\r\n", position_), text_.size());
    } else if (rest.starts_with(byte_order_mark)) {
      position_ += byte_order_mark.size();
    } else if (rest.starts_with("/*") && !rest.starts_with("/*+") && comment_end(text_, position_) != npos) {
      position_ = comment_end(text_, position_);
    } else {
      return;
    }
  }
}

Token Lexer::token_up_to(size_t end, TokenKind kind) {
  if (end == npos) {
    end = text_.size();
    kind = TokenKind::unclosed;
  }
  const Token token{text_.data() + position_, position_, static_cast<uint32_t>(end - position_), kind};
  position_ = end;
  return token;
}

size_t Lexer::word_end(size_t position) const {
  while (is_word_character(at(position))) {
    ++position;
  }
  return position;
}

size_t Lexer::digits_end(size_t position) const {
  while (is_digit(at(position))) {
    ++position;
  }
  return position;
}

// `.5` is a number, unless the dot leads from a name to one that begins with a digit.
bool Lexer::starts_fraction() const {
  const char before = position_ == 0 ? ' ' : text_[position_ - 1];
  return at(position_) == '.' && is_digit(at(position_ + 1)) && !is_word_character(before) && before != '`';
}

size_t Lexer::number_end() const {
  if (!is_digit(at(position_)) && !starts_fraction()) {
    return npos;
  }
  const size_t whole_end = digits_end(position_);
  size_t end = at(whole_end) == '.' ? digits_end(whole_end + 1) : whole_end;
  if (at(end) == 'e' || at(end) == 'E') {
    const size_t exponent = end + (at(end + 1) == '+' || at(end + 1) == '-' ? 2 : 1);
    end = is_digit(at(exponent)) ? digits_end(exponent) : end;
  }
  const size_t suffix_end = word_end(end);
  if (is_number_suffix(text_.substr(end, suffix_end - end), end == whole_end)) {
    return suffix_end;
  }
  // A name may begin with digits, as `2nd` and `1e1x` do.
  return word_end(position_) > end ? npos : end;
}

size_t Lexer::charset_string_end() const {
  if (at(position_) != '_') {
    return npos;
  }
  // Room for "_ISO-8859-1" and its like.
  constexpr int most_hyphens = 2;
  size_t position = word_end(position_);
  for (int i = 0; i < most_hyphens && at(position) == '-' && is_digit(at(position + 1)); ++i) {
    position = word_end(position + 1);
  }
  while (is_space(at(position))) {
    ++position;
  }
  if (is_quote(at(position))) {
    return quoted_end(text_, position);
  }
  const bool hexadecimal = at(position) == '0' && (at(position + 1) == 'x' || at(position + 1) == 'X');
  return hexadecimal ? word_end(position) : npos;
}

size_t Lexer::symbol_end() const {
  static constexpr std::array<std::string_view, 7> long_symbols = {"<=>", "<=", ">=", "<>", "!=", "==", "||"};
  for (const std::string_view symbol : long_symbols) {
    if (text_.substr(position_).starts_with(symbol)) {
      return position_ + symbol.size();
    }
  }
  // A whole UTF-8 character, so that an error can show it.
  size_t end = position_ + 1;
  while ((at(end) & 0xC0) == 0x80) {
    ++end;
  }
  return end;
}

}  // namespace hq::syntax
