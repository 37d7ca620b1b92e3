#pragma once

#include <optional>
#include <string>

#include "parser/automaton.hpp"
#include "parser/lexer.hpp"

// How the lexer's tokens map to the grammar's terminals.
namespace hq::syntax {

/// What a token may be to the grammar: nothing, one terminal, or a keyword that can also be a name.
struct Readings {
  std::optional<Terminal> preferred;
  std::optional<Terminal> other;
};

/// `after` stands just behind `token`.
Readings readings_of(const Token& previous, const Token& token, Lexer after);

/// The keyword that `terminal` is written as, or nothing.
std::string keyword_of(Terminal terminal);
/// For messages: "BY", "')'", "a name". Empty for a terminal not worth a mention.
std::string describe(Terminal terminal);

}  // namespace hq::syntax
