#include "tools/hqsh/shell.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "core/ascii.hpp"
#include "core/limits.hpp"
#include "core/secrets.hpp"
#include "core/words.hpp"
#include "tools/hqsh/console.hpp"
#include "tools/hqsh/external_command.hpp"
#include "tools/hqsh/signals.hpp"

namespace hq {
namespace {

constexpr size_t deepest_source = 64;

/// Tells when to stop reading a script, since its last statement is going to be refused however it ends.
class LengthWatch {
 public:
  bool is_exceeded(std::string_view text) {
    if (text.size() < next_look_) {
      return false;
    }
    next_look_ = 2 * text.size();
    const std::vector<ScriptStatement> statements = split_script(text);
    return !statements.empty() && !statements.back().terminated &&
           statements.back().text.size() > max_statement_bytes;
  }

 private:
  size_t next_look_ = max_statement_bytes + max_statement_bytes / 8;
};

/// The path may name a pipe, as with `-f <(generator)`.
std::string read_script(const std::string& path) {
  constexpr std::string_view scheme = "file://";
  const size_t start = path.starts_with(scheme) ? scheme.size() : 0;
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str() + start, "re"), std::fclose);
  if (!file) {
    throw Error(ErrorKind::execution, fmt::format("Cannot read {}: {}", path, std::strerror(errno)));
  }
  std::string text;
  for (LengthWatch length; read_more(fileno(file.get()), path, text) && !length.is_exceeded(text);) {
  }
  return text;
}

bool ends_with_whole_statement(std::string_view text) {
  // The cheap tests come first, or a long statement would be scanned again for each piece of it.
  return text.ends_with('\n') && trim(text).ends_with(';') && is_complete_script(text);
}

}  // namespace

Ending Shell::run(const ScriptText& script) {
  Ending ending = Ending::success;
  for (const ScriptStatement& statement : split_script(script.text)) {
    ending = run_one({script, statement});
    if (!goes_on(ending)) {
      break;
    }
  }
  return ending;
}

Ending Shell::run_file(const std::string& path) {
  return run({.name = path, .text = read_script(path)});
}

Ending Shell::run_standard_input() {
  ScriptText piece{.name = "stdin"};
  Ending ending = Ending::success;
  LengthWatch length;
  bool has_more = true;
  while (has_more && goes_on(ending)) {
    has_more = read_more(STDIN_FILENO, "standard input", piece.text) && !length.is_exceeded(piece.text);
    if (!trim(piece.text).empty() && (!has_more || ends_with_whole_statement(piece.text))) {
      ending = run(piece);
      piece.first_line += std::ranges::count(piece.text, '\n');
      piece.text.clear();
    }
  }
  return ending;
}

Ending Shell::run_one(const StatementSource& source) {
  Ending ending = Ending::failure;
  try {
    if (stop_signal() != 0) {
      throw stopped_by_signal();
    }
    if (presentation_.verbose) {
      print_output(with_secrets_masked(source.statement.text) + "\n");
    }
    ending = dispatch(source);
  } catch (const Error& error) {
    report(error, source);
  }
  const bool is_ignored = ending == Ending::failure && stop_signal() == 0 && !leaves_files_ &&
                          session_.is_enabled("hive.cli.errors.ignore");
  return is_ignored ? Ending::ignored_failure : ending;
}

Ending Shell::dispatch(const StatementSource& source) {
  const std::string_view text = source.statement.text;
  check_statement_bytes(text.size());
  const auto [word, rest] = first_word(text);
  if (rest.empty() && (equals_ignoring_case(word, "quit") || equals_ignoring_case(word, "exit"))) {
    return Ending::quit;
  }
  if (equals_ignoring_case(word, "source")) {
    return source_file(substituted(rest, source));
  }
  if (text.starts_with('!')) {
    run_external_command(substituted(text.substr(1), source));
  } else {
    run_statement(session_, source, presentation_);
  }
  return Ending::success;
}

std::string Shell::substituted(std::string_view text, const StatementSource& source) const {
  std::vector<StatementWarning> warnings;
  std::string result = session_.substitute(text, warnings);
  for (const StatementWarning& warning : warnings) {
    report(StatementWarning{.text = warning.text}, source);
  }
  return result;
}

Ending Shell::source_file(const std::string& path) {
  if (path.empty()) {
    throw Error(ErrorKind::parse, "Expected a file after SOURCE");
  }
  if (open_files_ == deepest_source) {
    leaves_files_ = true;
    throw Error(ErrorKind::execution,
                fmt::format("SOURCE is nested {} deep: does {} source itself?", deepest_source, path));
  }
  const std::vector<std::string> words = split_words(path);
  const std::string& name = words.size() == 1 ? words.front() : path;
  const ScriptText script{.name = name, .text = read_script(name)};
  ++open_files_;
  const Ending ending = run(script);
  leaves_files_ = --open_files_ > 0 && leaves_files_;
  return ending;
}

}  // namespace hq
