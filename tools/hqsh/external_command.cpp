#include "tools/hqsh/external_command.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <string>
#include <vector>

#include "core/words.hpp"
#include "hq/error.hpp"
#include "tools/hqsh/signals.hpp"

namespace hq {

void run_external_command(std::string_view text) {
  std::vector<std::string> words = split_words(text);
  if (words.empty()) {
    throw Error(ErrorKind::parse, "Expected a command after '!'");
  }
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

  pid_t child = 0;
  if (const int error = posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ)) {
    throw Error(ErrorKind::execution, fmt::format("Cannot run {}: {}", words[0], std::strerror(error)));
  }
  int status = 0;
  bool is_told = false;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    // Only once, so that the command may clean up in peace.
    if (!is_told && stop_signal() != 0) {
      kill(child, stop_signal());
      is_told = true;
    }
  }
  if (stop_signal() != 0) {
    throw stopped_by_signal();
  }
  if (status != 0) {
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : exit_status_for(WTERMSIG(status));
    throw Error(ErrorKind::execution, fmt::format("Command failed with exit code = {}", code));
  }
}

}  // namespace hq
