#include "core/process/piped_program.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "core/ascii.hpp"
#include "core/error.hpp"

namespace hq {
namespace {

constexpr int moment_milliseconds = 50;
constexpr size_t kept_error_bytes = 4096;

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

Pipe open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw execution_error(fmt::format("Cannot open a pipe: {}", std::strerror(errno)));
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor without_blocking(Descriptor descriptor) {
  fcntl(descriptor.get(), F_SETFL, O_NONBLOCK);
  return descriptor;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

/// The file to run, or nothing. `posix_spawnp` would search this process's PATH, and not the program's own.
std::optional<std::string> find_program(const ProgramLaunch& launch) {
  const std::string& name = launch.words.front();
  if (name.find('/') != std::string::npos) {
    return name;
  }
  constexpr std::string_view prefix = "PATH=";
  std::string_view folders = "/bin:/usr/bin";
  for (const std::string_view variable : launch.environment) {
    folders = variable.starts_with(prefix) ? variable.substr(prefix.size()) : folders;
  }
  for (const std::string_view folder : split(folders, ':')) {
    std::filesystem::path file = std::filesystem::path(folder.empty() ? "." : folder) / name;
    const std::filesystem::path from_here = launch.folder / file;
    std::error_code ignored;
    if (access(from_here.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(from_here, ignored)) {
      return file;
    }
  }
  return std::nullopt;
}

/// Returns 0, or the number of the error. The child leads a process group, which can be killed as one.
int spawn_on(pid_t& id, ProgramLaunch& launch, const std::array<int, 3>& streams) {
  const std::optional<std::string> program = find_program(launch);
  if (!program) {
    return ENOENT;
  }
  const std::vector<char*> words = pointers_to(launch.words);
  const std::vector<char*> environment = pointers_to(launch.environment);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  if (!launch.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
  }

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t restored;
  sigemptyset(&restored);
  sigaddset(&restored, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &restored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  const int error =
      posix_spawn(&id, program->c_str(), &actions, &attributes, words.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

/// A pipe without a reader raises SIGPIPE, which may end the program around hq. Blocked, it can be taken
/// back.
ssize_t write_without_signal(int descriptor, std::string_view bytes) {
  sigset_t broken_pipe;
  sigset_t earlier;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &earlier);
  const ssize_t written = write(descriptor, bytes.data(), bytes.size());
  const int error = errno;
  if (written < static_cast<ssize_t>(bytes.size())) {
    const timespec no_wait{};
    sigtimedwait(&broken_pipe, nullptr, &no_wait);
  }
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
  errno = error;
  return written;
}

/// Tells whether anything came, and closes `source` at its end.
bool read_ready(Descriptor& source, std::string& text) {
  if (!source.is_open()) {
    return false;
  }
  std::array<char, 65536> piece;
  const ssize_t count = read(source.get(), piece.data(), piece.size());
  if (count > 0) {
    text.append(piece.data(), count);
  } else if (count == 0) {
    source.close();
  } else if (errno != EAGAIN && errno != EINTR) {
    throw execution_error(fmt::format("Cannot read a program's output: {}", std::strerror(errno)));
  }
  return count > 0;
}

}  // namespace

std::vector<std::string> environment_entries(const Settings::Map& variables) {
  std::vector<std::string> environment;
  for (const auto& [name, value] : variables) {
    environment.push_back(fmt::format("{}={}", name, value));
  }
  return environment;
}

PipedProgram::PipedProgram(ProgramLaunch launch) {
  Pipe input = open_pipe();
  Pipe output = open_pipe();
  Pipe errors = open_pipe();
  const std::array<int, 3> streams = {input.reader.get(), output.writer.get(), errors.writer.get()};
  const std::string name = launch.words.front();
  int error = spawn_on(id_, launch, streams);
  if (error == ENOEXEC) {
    // A script without a `#!` line.
    launch.words.insert(launch.words.begin(), "/bin/sh");
    error = spawn_on(id_, launch, streams);
  }
  if (error != 0) {
    throw Error(ErrorKind::execution, ErrorCode{20000},
                fmt::format("Cannot run the program '{}': {}", name, std::strerror(error)));
  }
  input_ = without_blocking(std::move(input.writer));
  input_reader_ = std::move(input.reader);
  output_ = without_blocking(std::move(output.reader));
  errors_ = without_blocking(std::move(errors.reader));
}

PipedProgram::~PipedProgram() {
  if (!status_) {
    kill(-id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }
}

void PipedProgram::exchange(std::string_view& input, std::string& output, bool may_wait) {
  std::array<pollfd, 3> waits = {{
      {input.empty() ? -1 : input_.get(), POLLOUT},
      {output_.get(), POLLIN},
      {errors_.get(), POLLIN},
  }};
  poll(waits.data(), waits.size(), may_wait ? moment_milliseconds : 0);
  if (waits[0].revents != 0) {
    write_some(input);
  }
  read_ready(output_, output);
  read_errors();
  if (!output_.is_open()) {
    input_reader_.close();
  }
}

void PipedProgram::end_input() {
  input_.close();
  input_reader_.close();
}

std::optional<int> PipedProgram::poll_status() {
  if (status_) {
    return status_;
  }
  int status = 0;
  const pid_t ended = waitpid(id_, &status, WNOHANG);
  if (ended < 0 && errno != EINTR) {
    throw execution_error(fmt::format("Cannot learn how a program has ended: {}", std::strerror(errno)));
  }
  if (ended == id_) {
    status_ = status;
    read_errors();
  } else if (!read_errors()) {
    // Its streams close just before it ends.
    poll(nullptr, 0, 1);
  }
  return status_;
}

int PipedProgram::run_to_end(const std::function<void()>& look) {
  end_input();
  std::string_view no_input;
  std::string output;
  while (gives_output() || !poll_status()) {
    look();
    exchange(no_input, output);
  }
  return *status_;
}

void PipedProgram::write_some(std::string_view& input) {
  const ssize_t written = write_without_signal(input_.get(), input);
  if (written >= 0) {
    input.remove_prefix(written);
  } else if (errno != EAGAIN && errno != EINTR) {
    end_input();
  }
}

bool PipedProgram::read_errors() {
  const bool has_read = read_ready(errors_, error_text_);
  if (error_text_.size() > kept_error_bytes) {
    error_text_.replace(0, error_text_.size() - kept_error_bytes, "...");
  }
  return has_read;
}

}  // namespace hq
