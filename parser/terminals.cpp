#include "parser/terminals.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/ascii.hpp"
#include "parser/actions/types.hpp"
#include "parser/grammar.h"
#include "parser/parser.hpp"

namespace hq::syntax {
namespace {

// Hive reserves more, such as the names of types, but nothing is gained by refusing those as names.
constexpr std::string_view reserved_words =
    "ALL ALTER AND AS BETWEEN BY CASE CAST COLUMN CONSTRAINT CREATE CROSS CUBE CURRENT CURRENT_DATE "
    "CURRENT_TIMESTAMP DATABASE DELETE DESCRIBE DISTINCT DIV DROP ELSE END EXCEPT EXISTS EXTENDED EXTERNAL "
    "FALSE FOLLOWING FOR FOREIGN FROM FULL FUNCTION GROUP HAVING IN INNER INSERT INTERSECT INTERVAL INTO IS "
    "JOIN LATERAL LEFT LIKE NOT NULL OF ON OR ORDER OUTER OVER PARTITION PRECEDING PRIMARY REDUCE REFERENCES "
    "REGEXP RIGHT RLIKE ROLLUP ROW SELECT SET TABLE TABLESAMPLE THEN TO TRANSFORM TRUE UNBOUNDED UNION "
    "UPDATE "
    "USING VALUES WHEN WHERE WINDOW WITH";

struct Symbol {
  std::string_view text;
  Terminal terminal;
};

constexpr auto symbols = std::to_array<Symbol>({
    {",", TK_Comma},    {"(", TK_LeftParen},    {")", TK_RightParen},  {".", TK_Dot},
    {"=", TK_Equal},    {"==", TK_Equal},       {"<>", TK_NotEqual},   {"!=", TK_NotEqual},
    {"<", TK_Less},     {"<=", TK_LessEqual},   {">", TK_Greater},     {">=", TK_GreaterEqual},
    {"+", TK_Plus},     {"-", TK_Minus},        {"*", TK_Star},        {"/", TK_Slash},
    {"%", TK_Percent},  {"&", TK_Ampersand},    {"|", TK_Bar},         {"^", TK_Caret},
    {"~", TK_Tilde},    {"||", TK_Concatenate}, {"[", TK_LeftBracket}, {"]", TK_RightBracket},
    {":", TK_Colon},    {";", TK_Semicolon},    {"!", TK_NOT},         {"<=>", TK_NullSafeEqual},
    {"?", TK_Question},
});

struct Keyword {
  Terminal terminal;
  bool reserved = false;
};

const std::unordered_map<std::string, Keyword>& keyword_table() {
  static const auto table = [] {
    std::unordered_map<std::string, Keyword> result;
    for (Terminal terminal = 1; terminal < Automaton::terminal_count(); ++terminal) {
      const std::string name(Automaton::name_of(terminal));
      if (name == to_upper(name)) {
        result.emplace(name, Keyword{terminal});
      }
    }
    for (const std::string_view word : split(reserved_words, ' ')) {
      result.at(std::string(word)).reserved = true;
    }
    return result;
  }();
  return table;
}

const Keyword* find_keyword(std::string_view word) {
  const auto found = keyword_table().find(to_upper(word));
  return found == keyword_table().end() ? nullptr : &found->second;
}

bool is_not(const Token& token) {
  return token.is_word("not") || token.is_symbol("!");
}

// The grammar sees one terminal ahead. Where that is too little, the words after a token select a terminal.
Terminal refined(Terminal terminal, Lexer after) {
  switch (terminal) {
    case TK_NOT: {
      const Token next = after.next();
      const bool infix = next.is_word("in") || next.is_word("like") || next.is_word("between") ||
                         next.is_word("rlike") || next.is_word("regexp");
      return infix ? TK_InfixNot : terminal;
    }
    case TK_IS: {
      const Token next = after.next();
      return (is_not(next) ? after.next() : next).is_word("distinct") ? TK_IsBeforeDistinct : terminal;
    }
    case TK_MAP:
      return after.next().is_word("keys") && after.next().is_word("terminated") ? TK_MapBeforeKeys : terminal;
    case TK_ANALYZE:
      return after.next().is_word("table") ? TK_AnalyzeBeforeTable : terminal;
    case TK_Comma:
      return after.next().is_word("lateral") ? TK_CommaBeforeLateral : terminal;
    default:
      return terminal;
  }
}

Readings word_readings(const Token& previous, const Token& word, Lexer after) {
  const Keyword* keyword = find_keyword(word.text());
  if (keyword == nullptr || previous.is_symbol(".")) {
    return {TK_Identifier};
  }
  const Terminal terminal = refined(keyword->terminal, after);
  const Token next = after.next();
  // A struct's field may have any name, and `(map(1, 2))` is no MAP clause.
  if (next.is_symbol(":") || (terminal == TK_MAP && next.is_symbol("("))) {
    return {TK_Identifier, terminal};
  }
  return keyword->reserved ? Readings{terminal} : Readings{terminal, TK_Identifier};
}

}  // namespace

Readings readings_of(const Token& previous, const Token& token, Lexer after) {
  switch (token.kind) {
    case TokenKind::end:
      return {end_terminal};
    case TokenKind::word:
      return word_readings(previous, token, after);
    case TokenKind::quoted_name:
      return {TK_Identifier};
    case TokenKind::string:
      return {TK_String};
    case TokenKind::number:
      return {TK_Number};
    case TokenKind::charset_string:
      return {TK_CharsetString};
    case TokenKind::hint:
      return {TK_Hint};
    case TokenKind::symbol:
    case TokenKind::variable:
    case TokenKind::unclosed:
      break;
  }
  for (const Symbol& symbol : symbols) {
    if (token.is_symbol(symbol.text)) {
      return {refined(symbol.terminal, after)};
    }
  }
  return {};
}

std::string keyword_of(Terminal terminal) {
  if (terminal == TK_AnalyzeBeforeTable) {
    return "ANALYZE";
  }
  const std::string name(Automaton::name_of(terminal));
  return keyword_table().contains(name) ? name : "";
}

std::string describe(Terminal terminal) {
  switch (terminal) {
    case end_terminal:
      return "the end of the statement";
    case TK_Identifier:
      return "a name";
    case TK_String:
      return "a string";
    case TK_Number:
      return "a number";
    case TK_Semicolon:
    case TK_Question:
      return "";
    default:
      break;
  }
  for (const Symbol& symbol : symbols) {
    if (symbol.terminal == terminal && terminal != TK_NOT) {
      return "'" + std::string(symbol.text) + "'";
    }
  }
  return keyword_of(terminal);
}

}  // namespace hq::syntax

namespace hq {

std::span<const std::string> keywords() {
  static const std::vector<std::string> all = [] {
    std::set<std::string> words = {"EXTRACT"};
    for (const auto& [word, keyword] : syntax::keyword_table()) {
      words.insert(word);
    }
    for (const std::string& type : syntax::type_words()) {
      words.insert(to_upper(type));
    }
    return std::vector<std::string>(words.begin(), words.end());
  }();
  return all;
}

bool is_reserved_word(std::string_view word) {
  const syntax::Keyword* keyword = syntax::find_keyword(word);
  return keyword != nullptr && keyword->reserved;
}

}  // namespace hq
