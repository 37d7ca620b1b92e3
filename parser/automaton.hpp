#pragma once

#include <initializer_list>
#include <string_view>

#include "parser/lexer.hpp"

namespace hq::syntax {

class Context;

/// A terminal of the grammar: one of the generated TK_ numbers.
using Terminal = int;
inline constexpr Terminal end_terminal = 0;

/// The parser that Lemon generates. It is implemented in grammar/automaton.y, beside Lemon's tables.
class Automaton {
 public:
  explicit Automaton(Context& context);
  Automaton(const Automaton&) = delete;
  Automaton& operator=(const Automaton&) = delete;
  ~Automaton();

  /// Whether these could come next. Runs no action and changes nothing.
  bool accepts(std::initializer_list<Terminal> terminals) const;
  /// The terminal must be one that `accepts`. Throws what the actions throw.
  void feed(Terminal terminal, const Token& token);

  static int terminal_count();
  /// As the grammar spells it.
  static std::string_view name_of(Terminal terminal);

 private:
  Context& context_;
  void* parser_;
};

}  // namespace hq::syntax
