#include "core/jvm/java_host.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <filesystem>

#include "core/ascii.hpp"
#include "core/jvm/installation.hpp"

namespace hq {
namespace {

namespace fs = std::filesystem;
using HostClock = std::chrono::steady_clock;

enum class ReplyStatus : uint8_t { done, failed, broken, working };

constexpr int look_milliseconds = 50;
/// Most calls end within this, and then a cancellation costs no JVM.
constexpr std::chrono::milliseconds cancellation_grace{200};
/// Holds a usual batch, so that neither side is woken more than once for it.
constexpr int pipe_bytes = 256 << 10;

Error pipe_error(std::string_view action) {
  return execution_error(fmt::format("Cannot {} a pipe to the Java host: {}", action, std::strerror(errno)));
}

/// Named, since Java 8 has no Unix sockets. Holding both ends, hq neither waits for the host nor gets
/// SIGPIPE.
Descriptor open_named_pipe(const std::string& path) {
  const bool exists = mkfifo(path.c_str(), S_IRUSR | S_IWUSR) == 0 || errno == EEXIST;
  Descriptor pipe(exists ? open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1);
  if (!pipe.is_open()) {
    throw pipe_error("open");
  }
  fcntl(pipe.get(), F_SETPIPE_SZ, pipe_bytes);
  return pipe;
}

fs::path working_folder(const std::string& folder) {
  return fs::path(folder) / "work";
}

Error death_of(int status, std::string_view last_words, std::string_view class_name) {
  const std::string how = WIFSIGNALED(status) ? fmt::format("was ended by signal {}", WTERMSIG(status))
                                              : fmt::format("ended with status {}", WEXITSTATUS(status));
  return execution_error(fmt::format("The JVM {} while it ran {}{}{}", how, class_name,
                                     trim(last_words).empty() ? "" : ": ", trim(last_words)));
}

}  // namespace

/// One request and its reply.
class JavaHost::Conversation {
 public:
  Conversation(JavaHost& host, Lane& lane, const JavaCaller& caller)
      : host_(host), lane_(lane), caller_(caller) {}

  void send(std::string_view bytes) {
    const auto size = static_cast<uint32_t>(bytes.size());
    write_all({reinterpret_cast<const char*>(&size), sizeof size});
    write_all(bytes);
  }

  JavaReply receive() {
    uint32_t size = 0;
    read_all({reinterpret_cast<char*>(&size), sizeof size});
    std::string bytes(size, '\0');
    read_all(bytes);
    last_sign_ = HostClock::now();
    return JavaReply(std::move(bytes));
  }

 private:
  void write_all(std::string_view bytes) {
    while (!bytes.empty()) {
      bytes.remove_prefix(
          moved(write(lane_.requests.get(), bytes.data(), bytes.size()), lane_.requests, POLLOUT));
    }
  }

  void read_all(std::span<char> bytes) {
    while (!bytes.empty()) {
      bytes =
          bytes.subspan(moved(read(lane_.replies.get(), bytes.data(), bytes.size()), lane_.replies, POLLIN));
    }
  }

  /// Waits a moment if a read or write has moved nothing.
  size_t moved(ssize_t count, const Descriptor& pipe, short event) {
    if (count >= 0) {
      return count;
    }
    if (errno != EAGAIN && errno != EINTR) {
      host_.give_up(pipe_error("use"));
    }
    pollfd wait{pipe.get(), event};
    if (poll(&wait, 1, look_milliseconds) <= 0) {
      look_around();
    }
    return 0;
  }

  void look_around() {
    host_.check(caller_);
    const HostClock::time_point now = HostClock::now();
    if (caller_.context.cancelled && now - start_ > cancellation_grace) {
      host_.give_up(cancelled_error());
    }
    const int64_t limit = caller_.context.settings.integer("hq.java.timeout");
    if (limit > 0 && std::chrono::duration_cast<std::chrono::seconds>(now - last_sign_).count() >= limit) {
      host_.give_up(execution_error(fmt::format(
          "The Java class {} has not returned for {} seconds, which is the limit of hq.java.timeout",
          caller_.class_name, limit)));
    }
  }

  JavaHost& host_;
  Lane& lane_;
  const JavaCaller& caller_;
  HostClock::time_point start_ = HostClock::now();
  HostClock::time_point last_sign_ = start_;
};

JavaHost::~JavaHost() {
  program_.reset();
  std::error_code ignored;
  if (!folder_.empty()) {
    fs::remove_all(folder_, ignored);
  }
}

void JavaHost::begin_statement() {
  const std::scoped_lock lock(mutex_);
  answers_.clear();
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(working_folder(folder_), ignored)) {
    if (!folder_.empty() && entry.is_symlink(ignored)) {
      fs::remove(entry.path(), ignored);
    }
  }
}

void JavaHost::provide(std::span<const std::string> files, const JavaCaller& caller) {
  const std::scoped_lock lock(mutex_);
  start(caller);
  for (const fs::path file : files) {
    // Of two with one name, the first stays.
    std::error_code failed;
    fs::create_symlink(file, working_folder(folder_) / file.filename(), failed);
    if (failed && failed != std::errc::file_exists) {
      throw execution_error(
          fmt::format("Cannot provide the added file {}: {}", file.string(), failed.message()));
    }
  }
}

size_t JavaHost::enter_lane(std::optional<size_t> wanted, const StatementContext& context) {
  const std::scoped_lock lock(mutex_);
  size_t lane = std::ranges::min_element(lanes_, {}, &Lane::objects) - lanes_.begin();
  if (wanted && *wanted < lanes_.size()) {
    lane = *wanted;
  } else if (lanes_[lane].objects > 0 && lanes_.size() < context.slots) {
    lane = lanes_.size();
    lanes_.emplace_back();
  }
  ++lanes_[lane].objects;
  return lane;
}

void JavaHost::leave_lane(size_t lane) {
  const std::scoped_lock lock(mutex_);
  --lanes_[lane].objects;
}

JavaReply JavaHost::ask(size_t lane_number, const JavaRequest& request, const JavaCaller& caller) {
  std::unique_lock lock(mutex_);
  Lane& lane = connected_lane(lane_number, caller);
  lock.unlock();
  const std::scoped_lock turn(lane.turn);
  // The caller before may have left the pipes in the middle of a message.
  if (const std::optional<Error> cause = failure()) {
    throw Error(*cause);
  }
  Conversation conversation(*this, lane, caller);
  conversation.send(request.bytes());
  while (true) {
    JavaReply reply = conversation.receive();
    const auto status = static_cast<ReplyStatus>(reply.take_byte());
    if (status == ReplyStatus::done) {
      return reply;
    }
    if (status == ReplyStatus::working) {
      continue;
    }
    const auto code = static_cast<ErrorCode>(reply.take_count());
    const auto row = static_cast<int32_t>(reply.take_count());
    const std::string place = row >= 0 && caller.place ? caller.place(row) : "";
    const Error error(ErrorKind::execution, code, place + std::string(reply.take_text()));
    status == ReplyStatus::broken ? give_up(error) : throw Error(error);
  }
}

JavaReply JavaHost::ask_once(const JavaRequest& request, const JavaCaller& caller) {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = answers_.find(request.bytes()); found != answers_.end()) {
      return found->second;
    }
  }
  JavaReply reply = ask(0, request, caller);
  const std::scoped_lock lock(mutex_);
  answers_.emplace(request.bytes(), reply);
  return reply;
}

bool JavaHost::is_running() {
  const std::scoped_lock lock(mutex_);
  return program_ && !program_->poll_status();
}

std::optional<Error> JavaHost::failure() {
  const std::scoped_lock lock(mutex_);
  return failure_;
}

void JavaHost::start(const JavaCaller& caller) {
  if (failure_) {
    throw Error(*failure_);
  }
  if (program_) {
    return;
  }
  try {
    std::string pattern = fs::absolute(fs::temp_directory_path()) / "hq-java-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
      throw execution_error(fmt::format("Cannot make {}: {}", pattern, std::strerror(errno)));
    }
    folder_ = pattern;
    ProgramLaunch launch = plan_host(folder_, caller.context);
    launch.folder = working_folder(folder_);
    fs::create_directory(launch.folder);
    program_.emplace(std::move(launch));
  } catch (const fs::filesystem_error& problem) {
    break_down(execution_error(
        fmt::format("Cannot start Java: {}: {}", problem.path1().string(), problem.code().message())));
  } catch (const Error& error) {
    const std::string message =
        fmt::format("Cannot load the Java class {}. {}", caller.class_name, error.message());
    break_down(error.kind() == ErrorKind::cancelled ? error : semantic_error(message));
  }
}

JavaHost::Lane& JavaHost::connected_lane(size_t number, const JavaCaller& caller) {
  start(caller);
  for (; connected_lanes_ <= number; ++connected_lanes_) {
    Lane& lane = lanes_[connected_lanes_];
    lane.requests = open_named_pipe(fmt::format("{}/{}.in", folder_, connected_lanes_));
    lane.replies = open_named_pipe(fmt::format("{}/{}.out", folder_, connected_lanes_));
    std::string printed;
    for (std::string_view call = "+"; !call.empty() && program_->gives_output() && program_->takes_input();) {
      program_->exchange(call, printed);
    }
  }
  return lanes_[number];
}

void JavaHost::check(const JavaCaller& caller) {
  const std::scoped_lock lock(mutex_);
  start(caller);
  // What native code prints is dropped, but must be read.
  std::string_view nothing;
  std::string printed;
  program_->exchange(nothing, printed, false);
  if (const std::optional<int> status = program_->poll_status()) {
    break_down(death_of(*status, program_->error_output(), caller.class_name));
  }
}

void JavaHost::give_up(const Error& cause) {
  const std::scoped_lock lock(mutex_);
  break_down(cause);
}

void JavaHost::break_down(const Error& cause) {
  if (!failure_) {
    failure_ = cause;
  }
  program_.reset();
  throw Error(*failure_);
}

}  // namespace hq
