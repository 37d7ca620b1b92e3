#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "parser/actions/context.hpp"
#include "parser/automaton.hpp"
#include "parser/lexer.hpp"
#include "parser/terminals.hpp"

namespace hq::syntax {

/// One pass of a text through the grammar. It decides which words are keywords where they stand.
class ParseRun {
 public:
  /// `start` selects what the text is to be: a statement, a query, an expression or a type.
  ParseRun(std::string_view text, Terminal start);

  /// Feeds the tokens that begin before `limit`. False if one does not fit; that one is then `token()`.
  bool advance(size_t limit = std::string_view::npos);

  const Token& previous() const { return previous_; }
  const Token& token() const { return current_.token; }
  const Readings& readings() const { return current_.readings; }
  const Automaton& automaton() const { return automaton_; }
  Context& context() { return context_; }

  /// Whether `terminal` could stand in the place of `token()`, with the next token after it.
  bool fits(Terminal terminal) const;

 private:
  struct ReadToken {
    Token token{};
    Readings readings;
  };

  ReadToken read(const Token& previous);
  std::optional<Terminal> choose() const;

  Context context_;
  Automaton automaton_{context_};
  Lexer lexer_;
  Token previous_{};
  ReadToken current_;
  ReadToken next_;
};

}  // namespace hq::syntax
