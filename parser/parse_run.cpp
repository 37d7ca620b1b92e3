#include "parser/parse_run.hpp"

#include "parser/grammar.h"

namespace hq::syntax {

ParseRun::ParseRun(std::string_view text, Terminal start) : lexer_(text) {
  automaton_.feed(start, {});
  current_ = read({});
  next_ = read(current_.token);
}

bool ParseRun::advance(size_t limit) {
  while (token().offset < limit) {
    const std::optional<Terminal> terminal = choose();
    if (!terminal) {
      return false;
    }
    automaton_.feed(*terminal, token());
    if (*terminal == end_terminal) {
      break;
    }
    previous_ = token();
    current_ = next_;
    next_ = read(token());
  }
  return true;
}

bool ParseRun::fits(Terminal terminal) const {
  const auto [preferred, other] = next_.readings;
  return (preferred && automaton_.accepts({terminal, *preferred})) ||
         (other && automaton_.accepts({terminal, *other}));
}

ParseRun::ReadToken ParseRun::read(const Token& previous) {
  Token token = lexer_.next();
  // Anywhere else, a hint is a comment.
  while (token.kind == TokenKind::hint && !previous.is_word("select")) {
    token = lexer_.next();
  }
  return {token, readings_of(previous, token, lexer_)};
}

// This does the work of Lemon's %fallback, which would read LIMIT in `FROM t LIMIT 1` as an alias.
std::optional<Terminal> ParseRun::choose() const {
  const auto [preferred, other] = readings();
  const bool preferred_accepted = preferred && automaton_.accepts({*preferred});
  if (!other) {
    return preferred_accepted ? preferred : std::nullopt;
  }
  if (!preferred_accepted) {
    return automaton_.accepts({*other}) ? other : std::nullopt;
  }
  // `LIMIT ${n}` with an empty variable must fail, not turn into an alias and return all rows.
  const bool lacks_count =
      *preferred == TK_LIMIT &&
      (next_.token.kind == TokenKind::end || next_.token.is_symbol(")") || next_.token.is_symbol(";"));
  return !lacks_count && !fits(*preferred) && fits(*other) ? other : preferred;
}

}  // namespace hq::syntax
