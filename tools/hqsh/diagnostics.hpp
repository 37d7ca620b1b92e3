#pragma once

#include <string>
#include <string_view>

#include "hq/error.hpp"
#include "hq/script.hpp"
#include "hq/statement.hpp"

namespace hq {

/// Some statements, and where they come from.
struct ScriptText {
  /// A file's path, `-e` or `stdin`.
  std::string name;
  std::string text;
  /// Above 1 for a later piece of standard input.
  size_t first_line = 1;
};

/// A statement within its script.
struct StatementSource {
  const ScriptText& script;
  const ScriptStatement& statement;
};

/// These print the message, then the file, line and column, and that line with a caret under the place.
void report(const Error& error, const StatementSource& source);
void report(const StatementWarning& warning, const StatementSource& source);
/// For an error that belongs to no statement.
void report(const Error& error);

}  // namespace hq
