#include "tools/hqsh/prompt.hpp"

#include <fmt/core.h>

#include <csignal>
#include <utility>

#include "core/ascii.hpp"
#include "tools/hqsh/completion.hpp"
#include "tools/hqsh/console.hpp"
#include "tools/hqsh/line_editor.hpp"
#include "tools/hqsh/signals.hpp"

namespace hq {
namespace {

std::string prompt_of(Connection& session, bool continues) {
  std::string name = session.setting("hive.cli.prompt").value_or("");
  if (session.is_enabled("hive.cli.print.current.db")) {
    name += fmt::format(" ({})", session.database());
  }
  return (continues ? std::string(display_width(name), ' ') : name) + "> ";
}

bool is_ready(std::string_view input) {
  return is_complete_script(input) || equals_ignoring_case(trim(input), "quit") ||
         equals_ignoring_case(trim(input), "exit");
}

}  // namespace

void run_prompt(Shell& shell, std::optional<std::string> history_file) {
  std::string input;
  LineEditor editor(std::move(history_file), [&](std::string_view word, std::string_view line) {
    return complete_word(shell.session(), word, input + std::string(line));
  });
  bool exits_on_interrupt = false;
  while (stop_signal() == 0) {
    const std::optional<std::string> line = editor.read_line(prompt_of(shell.session(), !input.empty()));
    if (!line) {
      if (stop_signal() != SIGINT || exits_on_interrupt) {
        print_message("\n");
        return;
      }
      print_message("\nPress Ctrl+C again to exit.\n");
      exits_on_interrupt = true;
      input.clear();
    } else {
      exits_on_interrupt = false;
      input += *line;
    }
    if (is_ready(input) && !trim(input).empty()) {
      editor.remember(std::string(trim(input)));
      if (shell.run({.name = "stdin", .text = std::exchange(input, "")}) == Ending::quit) {
        return;
      }
    } else if (trim(input).empty()) {
      input.clear();
    }
    forget_interrupt();
  }
}

}  // namespace hq
