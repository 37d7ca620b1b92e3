#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hq {

/// Reads lines at a terminal, with editing, history and completion by Tab.
class LineEditor {
 public:
  /// The words that could stand for `word`, the last thing before the cursor in `line`.
  using Completer = std::function<std::vector<std::string>(std::string_view word, std::string_view line)>;

  /// Without a `history_file`, the history lasts as long as the editor.
  LineEditor(std::optional<std::string> history_file, Completer completer);
  ~LineEditor();

  /// With its line break. Nothing at the end of input, or after a signal to stop.
  std::optional<std::string> read_line(std::string prompt);
  void remember(const std::string& input);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hq
