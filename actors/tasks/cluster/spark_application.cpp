#include "actors/tasks/cluster/spark_application.hpp"

#include <fmt/core.h>

#include <chrono>
#include <map>
#include <mutex>
#include <utility>

#include "actors/tasks/cluster/frames.hpp"
#include "actors/tasks/cluster/messages.hpp"
#include "core/passing_failure.hpp"

namespace hq {

/// These two are as in Adapter.java.
enum class SparkApplication::Request : uint8_t {
  start,
  cores,
  define_run,
  gather,
  broadcast,
  forget,
  cancel
};

namespace {

enum class AdapterReply : uint8_t { done, block, progress, task_failed, failed };

/// Spark's scripts may print before the adapter does.
constexpr std::string_view adapter_greeting = "hq adapter ready\n";
/// For Spark to stop its tasks or itself. After that it is killed.
constexpr std::chrono::seconds time_to_stop{15};

void append_keys(std::string& out, const KeyRanges& keys) {
  append_number(out, keys.size());
  for (const KeyRange& range : keys) {
    for (const size_t number : {range.run, range.begin, range.end}) {
      append_number(out, number);
    }
  }
}

struct SessionApplications {
  std::mutex mutex;
  std::map<std::string, std::shared_ptr<SparkApplication>> by_session;
};

/// Never destroyed. An application whose process ends sees its input end, and stops.
SessionApplications& session_applications() {
  static auto& all = *new SessionApplications;
  return all;
}

std::shared_ptr<SparkApplication> take_application(const std::string& session_id) {
  SessionApplications& all = session_applications();
  const std::scoped_lock lock(all.mutex);
  auto entry = all.by_session.extract(session_id);
  return entry ? std::move(entry.mapped()) : nullptr;
}

}  // namespace

SparkApplication::SparkApplication(const StatementContext& context)
    : launch_(context), program_(launch_.program()) {
  await_greeting(context);
  std::string settings;
  append_number(settings, launch_.secrets().size());
  for (const auto& [name, value] : launch_.secrets()) {
    append_sized(settings, name);
    append_sized(settings, value);
  }
  ask(Request::start, settings, context);
}

SparkApplication::~SparkApplication() {
  program_.end_input();
  const auto deadline = std::chrono::steady_clock::now() + time_to_stop;
  try {
    while (!is_asking_ && program_.gives_output() && std::chrono::steady_clock::now() < deadline) {
      std::string_view nothing;
      program_.exchange(nothing, received_);
    }
  } catch (const std::exception&) {
    // It is killed in any case.
    return;
  }
}

bool SparkApplication::suits(const StatementContext& context) {
  return !is_asking_ && !program_.poll_status() && launch_.is_like(context);
}

size_t SparkApplication::cores(const StatementContext& context) {
  return std::stoul(ask(Request::cores, "", context));
}

void SparkApplication::define_run(size_t number, std::string_view plan, size_t keys,
                                  const std::vector<size_t>& broadcasts, const std::vector<SparkTask>& tasks,
                                  const StatementContext& context) {
  std::string body;
  append_number(body, number);
  append_sized(body, plan);
  append_number(body, keys);
  append_number(body, broadcasts.size());
  for (const size_t broadcast : broadcasts) {
    append_number(body, broadcast);
  }
  append_number(body, tasks.size());
  for (const SparkTask& task : tasks) {
    append_sized(body, task.plan);
    append_keys(body, task.inputs);
  }
  ask(Request::define_run, body, context);
}

void SparkApplication::gather(const KeyRanges& keys, const TakeBlock& take, const StatementContext& context,
                              const std::function<void(size_t)>& progress) {
  std::string body;
  append_keys(body, keys);
  ask(Request::gather, body, context, take, progress);
}

void SparkApplication::broadcast(size_t number, const KeyRanges& keys, const StatementContext& context) {
  std::string body;
  append_number(body, number);
  append_keys(body, keys);
  ask(Request::broadcast, body, context);
}

void SparkApplication::forget() noexcept {
  try {
    send(Request::forget, "");
    std::string_view rest = std::string_view(unsent_).substr(sent_);
    program_.exchange(rest, received_, /*may_wait=*/false);
    sent_ = unsent_.size() - rest.size();
  } catch (const std::exception&) {
    is_asking_ = true;
  }
}

std::string SparkApplication::ask(Request request, std::string_view body, const StatementContext& context,
                                  const TakeBlock& take, const std::function<void(size_t)>& progress) {
  context.throw_if_cancelled();
  if (std::exchange(is_asking_, true)) {
    throw execution_error("Spark's driver has been left in the middle of a request");
  }
  send(request, body);
  std::optional<std::chrono::steady_clock::time_point> deadline;
  while (true) {
    if (context.cancelled && !deadline) {
      send(Request::cancel, "");
      deadline =
          std::chrono::steady_clock::now() + (request == Request::start ? time_to_stop * 0 : time_to_stop);
    } else if (deadline && std::chrono::steady_clock::now() > *deadline) {
      throw cancelled_error();
    }
    const FrameHead head =
        received_.size() < frame_head_bytes ? FrameHead() : FrameHead::at(received_.data());
    if (received_.size() < frame_head_bytes + head.length) {
      pump();
      continue;
    }
    std::string bytes = received_.substr(frame_head_bytes, head.length);
    received_.erase(0, frame_head_bytes + head.length);
    const auto reply = static_cast<AdapterReply>(head.kind);
    if (reply == AdapterReply::block) {
      take(std::move(bytes));
    } else if (reply == AdapterReply::progress) {
      if (progress) {
        progress(std::stoul(bytes));
      }
    } else {
      is_asking_ = false;
      context.throw_if_cancelled();
      if (reply == AdapterReply::task_failed) {
        const auto failure = decode_message<TaskFailure>(bytes);
        // Spark has retried it already.
        throw is_passing(Error(failure.kind, failure.code, ""))
            ? execution_error(failure.message)
            : Error(failure.kind, failure.code, failure.message, failure.position);
      }
      if (reply == AdapterReply::failed) {
        throw execution_error("Spark has failed: " + launch_.without_secrets(bytes));
      }
      return bytes;
    }
  }
}

void SparkApplication::send(Request request, std::string_view body) {
  unsent_.erase(0, std::exchange(sent_, 0));
  append_number(unsent_, static_cast<size_t>(request));
  append_sized(unsent_, body);
}

void SparkApplication::pump() {
  if (!program_.gives_output()) {
    throw execution_error("Spark's driver has ended: " + launch_.cause_in_log());
  }
  std::string_view rest = std::string_view(unsent_).substr(sent_);
  program_.exchange(rest, received_);
  sent_ = unsent_.size() - rest.size();
}

void SparkApplication::await_greeting(const StatementContext& context) {
  while (received_.find(adapter_greeting) == std::string::npos) {
    context.throw_if_cancelled();
    pump();
  }
  received_.erase(0, received_.find(adapter_greeting) + adapter_greeting.size());
}

std::shared_ptr<SparkApplication> spark_application_for(const StatementContext& context) {
  std::shared_ptr<SparkApplication> application = take_application(context.session_id);
  if (!application || !application->suits(context)) {
    // The old one gives its cores up first.
    application = nullptr;
    application = std::make_shared<SparkApplication>(context);
  }
  SessionApplications& all = session_applications();
  const std::scoped_lock lock(all.mutex);
  return all.by_session[context.session_id] = application;
}

void end_spark_application(const std::string& session_id) {
  take_application(session_id);
}

}  // namespace hq
