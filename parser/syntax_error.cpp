#include "parser/syntax_error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/ascii.hpp"
#include "core/spelling.hpp"
#include "parser/grammar.h"
#include "parser/parser.hpp"
#include "parser/terminals.hpp"

namespace hq::syntax {
namespace {

// Hive's statements that the grammar leaves out, by their first words.
constexpr auto refused_statements = std::to_array<std::string_view>({
    "ABORT TRANSACTIONS",
    "ALTER APPLICATION MAPPING",
    "ALTER GROUP MAPPING",
    "ALTER INDEX",
    "ALTER POOL",
    "ALTER RESOURCE PLAN",
    "ALTER TRIGGER",
    "ALTER USER MAPPING",
    "COMMIT",
    "CREATE APPLICATION MAPPING",
    "CREATE GROUP MAPPING",
    "CREATE INDEX",
    "CREATE POOL",
    "CREATE RESOURCE PLAN",
    "CREATE TRIGGER",
    "CREATE USER MAPPING",
    "DISABLE WORKLOAD MANAGEMENT",
    "DROP APPLICATION MAPPING",
    "DROP GROUP MAPPING",
    "DROP INDEX",
    "DROP POOL",
    "DROP RESOURCE PLAN",
    "DROP TRIGGER",
    "DROP USER MAPPING",
    "ENABLE WORKLOAD MANAGEMENT",
    "KILL QUERY",
    "REPL DUMP",
    "REPL LOAD",
    "REPL STATUS",
    "REPLACE ACTIVE RESOURCE PLAN",
    "REPLACE RESOURCE PLAN",
    "ROLLBACK",
    "SET AUTOCOMMIT",
    "SHOW FORMATTED INDEX",
    "SHOW FORMATTED INDEXES",
    "SHOW INDEX",
    "SHOW INDEXES",
    "SHOW RESOURCE PLAN",
    "SHOW RESOURCE PLANS",
    "START TRANSACTION",
});

bool continues_with(Lexer lexer, std::string_view phrase) {
  const std::vector<std::string_view> words = split(phrase, ' ');
  return std::all_of(words.begin(), words.end(),
                     [&](std::string_view word) { return lexer.next().is_word(word); });
}

std::optional<Error> refused_statement(std::string_view text) {
  Lexer lexer(text);
  if (continues_with(lexer, "explain")) {
    lexer.next();
  }
  for (const std::string_view phrase : refused_statements) {
    if (continues_with(lexer, phrase)) {
      return unsupported(phrase, lexer.next().range());
    }
  }
  return std::nullopt;
}

std::optional<Error> refused_clause(const ParseRun& run, std::string_view text) {
  const Token& token = run.token();
  if (run.previous().is_symbol("(") && token.is_word("on")) {
    return unsupported("A partitioned table function", token.range());
  }
  if (continues_with(Lexer(text, token.offset), "for replication") ||
      continues_with(Lexer(text, token.offset), "for metadata replication")) {
    return unsupported("FOR REPLICATION", token.range());
  }
  return std::nullopt;
}

Error unclosed_error(const Token& token) {
  const char opening = token.text()[0];
  const char* what = opening == '/' ? "comment" : opening == '`' ? "name in backticks" : "string";
  return parse_error(fmt::format("This {} is never closed", what), SourceRange{token.range().offset, 1});
}

std::string shown(const Token& token) {
  constexpr size_t longest = 40;
  if (token.kind == TokenKind::end) {
    return describe(end_terminal);
  }
  const std::string_view text = token.text();
  if (token.kind == TokenKind::symbol && static_cast<unsigned char>(text[0]) < ' ') {
    return fmt::format("the control character 0x{:02X}", static_cast<int>(text[0]));
  }
  if (text == "\xC2\xA0") {
    return "a no-break space (U+00A0)";
  }
  if (token.kind == TokenKind::string) {
    return text.size() > longest || text.find('\n') != std::string_view::npos ? "a string"
                                                                              : std::string(text);
  }
  return fmt::format("'{}'", text.substr(0, longest));
}

// Empty if there are too many to be of help.
std::string expected(const Automaton& automaton) {
  constexpr size_t most_listed = 6;
  if (automaton.accepts({TK_CASE, TK_WHEN})) {
    return "an expression";
  }
  if (automaton.accepts({TK_USE, TK_Identifier})) {
    return "a statement";
  }
  if (automaton.accepts({TK_Identifier, TK_PRECISION})) {
    return "a type";
  }
  std::vector<std::string> choices;
  // The end comes last in the list.
  for (int i = 1; i <= Automaton::terminal_count(); ++i) {
    const Terminal terminal = i % Automaton::terminal_count();
    if (automaton.accepts({terminal}) && !describe(terminal).empty()) {
      choices.push_back(describe(terminal));
    }
  }
  if (choices.empty() || choices.size() > most_listed) {
    return "";
  }
  const std::string last = choices.back();
  choices.pop_back();
  return choices.empty() ? last : join(choices, ", ") + " or " + last;
}

// Advice on the word at `run`'s place. With `must_fit_next`, only such as mends the token after it too.
std::string advice_on_word(const ParseRun& run, bool must_fit_next) {
  const Token& word = run.token();
  const auto could_be = [&](Terminal terminal) {
    return must_fit_next ? run.fits(terminal) : run.automaton().accepts({terminal});
  };
  if (word.kind != TokenKind::word) {
    return "";
  }
  if (is_reserved_word(word.text())) {
    if (!run.fits(TK_Identifier)) {
      return "";
    }
    return fmt::format(" {} is a reserved word: to use it as a name, write it in backticks, as `{}`.",
                       to_upper(word.text()), word.text());
  }
  std::vector<std::string> candidates;
  for (Terminal terminal = 1; terminal < Automaton::terminal_count(); ++terminal) {
    if (!keyword_of(terminal).empty() && could_be(terminal)) {
      candidates.push_back(keyword_of(terminal));
    }
  }
  return did_you_mean(word.text(), candidates);
}

std::string advice(const ParseRun& run, std::string_view text, Terminal start) {
  if (run.previous().is_symbol(",") && (run.token().is_word("from") || run.token().is_symbol(")"))) {
    return " Is there a comma too many?";
  }
  if (run.token().kind == TokenKind::variable) {
    return " This variable has no value.";
  }
  const Automaton& automaton = run.automaton();
  if (run.token().kind == TokenKind::end) {
    if (automaton.accepts({TK_END})) {
      return " Is the END of a CASE missing?";
    }
    if (automaton.accepts({TK_RightParen})) {
      return " Is a ')' missing?";
    }
    if (is_reserved_word(run.previous().text())) {
      return "";
    }
  }
  if (std::string on_token = advice_on_word(run, true); !on_token.empty()) {
    return on_token;
  }
  // A misspelt keyword often passes as an alias, and only the token after it fails.
  ParseRun earlier(text, start);
  if (run.previous().kind == TokenKind::word && earlier.advance(run.previous().offset)) {
    if (std::string on_previous = advice_on_word(earlier, true); !on_previous.empty()) {
      return fmt::format(" It follows {}.{}", shown(run.previous()), on_previous);
    }
  }
  if (automaton.accepts({TK_END}) && is_reserved_word(run.token().text())) {
    return " Is the END of a CASE missing?";
  }
  const std::string on_token = advice_on_word(run, false);
  const std::optional<Terminal> reading =
      run.readings().other ? run.readings().other : run.readings().preferred;
  return on_token.empty() && reading && automaton.accepts({TK_Comma, *reading})
             ? " Is a comma missing before it?"
             : on_token;
}

}  // namespace

Error syntax_error(const ParseRun& run, std::string_view text, Terminal start) {
  const Token& token = run.token();
  if (token.kind == TokenKind::unclosed) {
    return unclosed_error(token);
  }
  if (const auto refusal = start == TK_StartStatement ? refused_statement(text) : std::nullopt) {
    return *refusal;
  }
  if (const auto refusal = refused_clause(run, text)) {
    return *refusal;
  }
  const std::string wanted = expected(run.automaton());
  const std::string problem = wanted.empty() ? fmt::format("Did not expect {} here.", shown(token))
                                             : fmt::format("Expected {} but found {}.", wanted, shown(token));
  const SourceRange range = token.kind == TokenKind::end
                                ? SourceRange{static_cast<uint32_t>(run.previous().end()), 0}
                                : token.range();
  return parse_error(problem + advice(run, text, start), range);
}

}  // namespace hq::syntax
