#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What a shell or an editor needs to know of HiveQL. Safe on any thread.
namespace hq {

/// A statement or command of a script, before its variables are substituted.
struct ScriptStatement {
  /// From its first word to its last, without the semicolon. Line ends are "\n" and `\;` has become `;`.
  /// Comments stay inside HiveQL, and are taken out of commands such as `set`.
  std::string text;
  /// Where `text` begins in the script, counted from 1; the column is in bytes.
  size_t line = 1;
  size_t column = 1;
  /// False for a last statement that no semicolon ends.
  bool terminated = true;
};

/// Splits at the semicolons outside strings, backticks, comments and `${...}`, and skips empty statements.
/// In a command (`set`, `dfs`, `add`, `!...`), a quote that is not closed on its line is a plain character.
/// Never throws: an unclosed string runs to the end, for the parser to report.
std::vector<ScriptStatement> split_script(std::string_view script);

/// Whether an interactive shell can run `input` now, rather than ask for another line.
bool is_complete_script(std::string_view input);

/// All keywords, in upper case and sorted.
std::span<const std::string> keywords();
/// The settings that hq acts on.
std::vector<std::string> setting_names();

}  // namespace hq
