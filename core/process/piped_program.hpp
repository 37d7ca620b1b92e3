#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/descriptor.hpp"
#include "core/settings.hpp"

namespace hq {

struct ProgramLaunch {
  std::vector<std::string> words;
  /// Each `NAME=value`.
  std::vector<std::string> environment;
  /// Where the program runs; if empty, where hq does.
  std::string folder;
};

/// As a launch takes them.
std::vector<std::string> environment_entries(const Settings::Map& variables);

/// A child process with pipes for its three streams. No call waits longer than a moment, so the caller can
/// look for a cancellation. Destroying it kills the program and all that it has started.
class PipedProgram {
 public:
  /// Throws if the program cannot be started.
  explicit PipedProgram(ProgramLaunch launch);
  PipedProgram(const PipedProgram&) = delete;
  PipedProgram& operator=(const PipedProgram&) = delete;
  ~PipedProgram();

  /// Writes some of `input`, removing that from it, and appends to `output` what the program has printed.
  void exchange(std::string_view& input, std::string& output, bool may_wait = true);
  void end_input();
  /// False after `end_input`, or once the program has left input unread.
  bool takes_input() const { return input_.is_open(); }
  bool gives_output() const { return output_.is_open(); }

  /// As `waitpid` gives it, once the program has ended.
  std::optional<int> poll_status();
  /// For a program that takes no input and whose output does not matter. Calls `look` while it waits.
  int run_to_end(const std::function<void()>& look);
  /// The end of what it has written to standard error.
  const std::string& error_output() const { return error_text_; }

 private:
  void write_some(std::string_view& input);
  bool read_errors();

  pid_t id_ = 0;
  std::optional<int> status_;
  Descriptor input_;
  /// Held while the program may run, so that input that fits the pipe is accepted however soon it ends.
  Descriptor input_reader_;
  Descriptor output_;
  Descriptor errors_;
  std::string error_text_;
};

}  // namespace hq
