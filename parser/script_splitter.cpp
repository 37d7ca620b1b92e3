#include <algorithm>
#include <array>
#include <utility>

#include "core/ascii.hpp"
#include "parser/include/hq/script.hpp"
#include "parser/lexer.hpp"

namespace hq {
namespace {

using syntax::Lexer;
using syntax::Token;
using syntax::TokenKind;

constexpr size_t npos = std::string_view::npos;

// Without a byte order mark, and with "\n" for each line end.
std::string normalized(std::string_view script) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  script.remove_prefix(script.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  std::string text;
  text.reserve(script.size());
  for (size_t i = 0; i < script.size(); ++i) {
    if (script.substr(i, 2) != "\r\n") {
      text += script[i] == '\r' ? '\n' : script[i];
    }
  }
  return text;
}

// Commands are not HiveQL: `/tmp/*` opens no comment in them, and `it's` no string.
bool begins_command(const Token& first, Lexer after) {
  static constexpr std::array<std::string_view, 7> words = {"set",  "reset",  "dfs",    "add",
                                                            "list", "source", "compile"};
  if (first.is_word("delete")) {
    return !after.next().is_word("from");
  }
  return first.text().starts_with('!') ||
         std::any_of(words.begin(), words.end(), [&](std::string_view word) { return first.is_word(word); });
}

// Drops the backslash of each `\;`.
std::string with_plain_semicolons(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) == "\\\\") {
      plain += text[i++];
    } else if (text.substr(i, 2) == "\\;") {
      ++i;
    }
    plain += text[i];
  }
  return plain;
}

struct Piece {
  std::string text;
  /// Of the closing semicolon, or `npos`.
  size_t semicolon = npos;
};

Piece read_statement(std::string_view script, size_t start) {
  Lexer lexer(script, start);
  size_t end = start;
  Token token = lexer.next();
  for (; token.kind != TokenKind::end; token = lexer.next()) {
    if (token.is_symbol(";") && !(end == token.offset && script[end - 1] == '\\')) {
      break;
    }
    end = token.end();
  }
  return {std::string(script.substr(start, end - start)), token.kind == TokenKind::end ? npos : token.offset};
}

// The end of what a command takes as a whole at `position`: a quoted text, a variable, an escape or a
// character.
size_t command_part_end(std::string_view line, size_t position) {
  const char first = line[position];
  size_t end = npos;
  if (first == '\'' || first == '"' || first == '`') {
    end = syntax::quoted_end(line, position);
  } else if (line.substr(position, 2) == "${") {
    end = syntax::variable_end(line, position);
  } else if (first == '\\' && position + 1 < line.size()) {
    end = position + 2;
  }
  return end == npos ? position + 1 : end;
}

Piece read_command(std::string_view script, size_t start) {
  const bool takes_flags = script[start] == '!';
  // The source after COMPILE is the one quoted text that may span lines.
  const bool has_source = equals_ignoring_case(script.substr(start, 7), "compile");
  Piece piece;
  // The script up to the end of the current line.
  std::string_view line;
  for (size_t i = start; i < script.size() && piece.semicolon == npos;) {
    if (i >= line.size()) {
      line = script.substr(0, script.find('\n', i + 1));
    }
    const std::string_view rest = line.substr(i);
    const bool after_space =
        i > start && (script[i - 1] == ' ' || script[i - 1] == '\t' || script[i - 1] == '\n');
    if (rest.starts_with(';')) {
      piece.semicolon = i;
    } else if (rest.starts_with("--") && after_space && !takes_flags) {
      i = line.size();
    } else {
      const size_t end = has_source && rest.starts_with('`')
                             ? std::min(syntax::quoted_end(script, i), script.size())
                             : command_part_end(line, i);
      piece.text += script.substr(i, end - i);
      i = end;
    }
  }
  piece.text = std::string(trim(piece.text));
  return piece;
}

}  // namespace

std::vector<ScriptStatement> split_script(std::string_view written) {
  const std::string text = normalized(written);
  const std::string_view script = text;
  std::vector<ScriptStatement> statements;
  size_t line = 1;
  size_t line_start = 0;
  size_t counted = 0;
  for (size_t position = 0; position < script.size();) {
    Lexer lexer(script, position);
    const Token first = lexer.next();
    if (first.kind == TokenKind::end || first.kind == TokenKind::hint || first.is_symbol(";")) {
      position = first.end();
      continue;
    }
    for (; counted < first.offset; ++counted) {
      if (script[counted] == '\n') {
        ++line;
        line_start = counted + 1;
      }
    }
    const Piece piece = begins_command(first, lexer) ? read_command(script, first.offset)
                                                     : read_statement(script, first.offset);
    const bool terminated = piece.semicolon != npos;
    statements.push_back(
        {with_plain_semicolons(piece.text), line, first.offset - line_start + 1, terminated});
    position = terminated ? piece.semicolon + 1 : script.size();
  }
  return statements;
}

bool is_complete_script(std::string_view input) {
  const std::vector<ScriptStatement> statements = split_script(input);
  return statements.empty() || statements.back().terminated;
}

}  // namespace hq
