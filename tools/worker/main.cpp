// hq-worker runs one attempt of a task for Spark. The adapter starts it, and talks to it in frames.

#include <sys/prctl.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <future>

#include "actors/tasks/cluster/frames.hpp"
#include "actors/tasks/cluster/worker_task.hpp"
#include "core/passing_failure.hpp"
#include "core/thread_stacks.hpp"
#include "serde/file_mapping.hpp"

namespace hq {
namespace {

/// As in Worker.java. The kind of any other frame that a worker writes is a key.
constexpr uint32_t end_of_input = 1;
constexpr size_t failure_kind = INT32_MAX;

void read_input(std::string& into) {
  if (std::fread(into.data(), 1, into.size(), stdin) != into.size()) {
    throw Error(ErrorKind::execution, passing_failure, "The worker's input is cut off");
  }
}

std::optional<std::string> next_frame() {
  std::string bytes(frame_head_bytes, '\0');
  read_input(bytes);
  const FrameHead head = FrameHead::at(bytes.data());
  bytes.resize(head.length);
  read_input(bytes);
  return head.kind == end_of_input ? std::nullopt : std::optional(std::move(bytes));
}

void write_frame(size_t kind, std::string_view bytes) {
  std::string head;
  append_number(head, kind);
  append_number(head, bytes.size());
  for (const std::string_view part : {std::string_view(head), bytes}) {
    if (std::fwrite(part.data(), 1, part.size(), stdout) != part.size()) {
      std::_Exit(1);
    }
  }
}

int fail(const Error& error) {
  write_frame(failure_kind,
              encode_message(TaskFailure{error.kind(), error.code(), error.message(), error.position()}));
  return 1;
}

int work() {
  try {
    auto run = decode_message<RunPlan>(next_frame().value());
    setenv("TZ", run.context.system_zone.c_str(), /*replace=*/1);
    const auto task = decode_message<TaskPlan>(next_frame().value());
    run_worker_task(std::move(run), task, next_frame, write_frame);
    return 0;
  } catch (const Error& error) {
    return fail(error);
  } catch (const std::bad_alloc&) {
    return fail(execution_error("A worker is out of memory"));
  } catch (const std::exception& failure) {
    return fail(internal_error(failure.what()));
  }
}

}  // namespace
}  // namespace hq

int main() {
  // An executor that is killed must leave no worker behind.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  hq::FileMapping::allow();
  // Deep plans need a larger stack than the first thread has.
  hq::reserve_thread_stacks();
  const int status = std::async(std::launch::async, hq::work).get();
  return std::fflush(stdout) == 0 ? status : 1;
}
