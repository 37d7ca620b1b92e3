#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/error.hpp"

namespace hq::syntax {

enum class TokenKind : uint8_t {
  end,
  /// A keyword or a name: only the grammar can tell.
  word,
  quoted_name,
  string,
  number,
  /// `_UTF-8 0x41` or `_UTF-8 'A'`.
  charset_string,
  /// An operator, punctuation, or a character that HiveQL has no use for.
  symbol,
  /// `/*+ ... */`.
  hint,
  /// `${name}`, not substituted.
  variable,
  /// A string, quoted name or comment that runs to the end of the text.
  unclosed,
};

/// A view into the text. It has no constructor, because it lives in a union on the parser's stack.
struct Token {
  const char* data;
  size_t offset;
  uint32_t length;
  TokenKind kind;

  std::string_view text() const { return {data, length}; }
  size_t end() const { return offset + length; }
  SourceRange range() const { return {static_cast<uint32_t>(offset), length}; }
  bool is_symbol(std::string_view symbol) const { return kind == TokenKind::symbol && text() == symbol; }
  bool is_word(std::string_view word) const;
};

/// Cuts text into tokens, skipping spaces and comments. It never fails, and a copy of it can look ahead.
class Lexer {
 public:
  explicit Lexer(std::string_view text, size_t offset = 0) : text_(text), position_(offset) {}

  Token next();

 private:
  char at(size_t position) const { return position < text_.size() ? text_[position] : '\0'; }
  size_t word_end(size_t position) const;
  size_t digits_end(size_t position) const;
  size_t number_end() const;
  size_t charset_string_end() const;
  size_t symbol_end() const;
  bool starts_fraction() const;
  void skip_spaces_and_comments();
  Token token_up_to(size_t end, TokenKind kind);

  std::string_view text_;
  size_t position_;
};

/// Each takes the position of an opening mark, and gives that after the closing one, or `npos`.
size_t quoted_end(std::string_view text, size_t position);
size_t variable_end(std::string_view text, size_t position);

}  // namespace hq::syntax
