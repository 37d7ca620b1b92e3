#include "core/jvm/java_object.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <atomic>

#include "core/jvm/host_pool.hpp"
#include "core/jvm/installation.hpp"

namespace hq {
namespace {

/// The lane of the object that this thread has just made. A task makes its objects one after the other, in
/// its first batch; keeping them on one lane lets tasks run side by side.
thread_local std::optional<size_t> lane_of_new_task;

uint32_t next_object_id() {
  static std::atomic<uint32_t> count = 0;
  // 0 stands for analysis.
  return count++ % INT32_MAX + 1;
}

std::vector<std::string> joined_once(std::vector<std::string> first, const std::vector<std::string>& second) {
  for (const std::string& path : second) {
    if (std::ranges::count(first, path) == 0) {
      first.push_back(path);
    }
  }
  return first;
}

std::vector<std::string> jars_of(const JavaClass& source, const StatementContext& context) {
  return joined_once(source.jars, session_jars(context));
}

/// The one that was added last comes first, and so wins its name.
std::vector<std::string> files_of(const JavaClass& source, const StatementContext& context) {
  return joined_once(source.files, {context.added_files.rbegin(), context.added_files.rend()});
}

std::string resource_version(const JavaClass& source, const StatementContext& context) {
  std::string version;
  for (const std::string& path : joined_once(jars_of(source, context), files_of(source, context))) {
    struct stat status{};
    stat(path.c_str(), &status);
    version += fmt::format("{}\n{} {} {}.{}\n", path, status.st_ino, status.st_size, status.st_mtim.tv_sec,
                           status.st_mtim.tv_nsec);
  }
  return version;
}

JavaRequest opening(JavaVerb verb, uint32_t id, const JavaClass& source, const JavaRequest& details,
                    const StatementContext& context) {
  const Settings::Map& changed = context.settings.changed();
  std::map<std::string, std::string> settings(changed.begin(), changed.end());
  settings["user.name"] = context.user;
  settings["hive.current.database"] = context.database;
  settings["hive.query.id"] = context.statement_id;
  JavaRequest request;
  request.add_byte(static_cast<uint8_t>(verb)).add_count(id).add_text(source.name);
  request.add_texts(jars_of(source, context)).add_text(resource_version(source, context));
  return request.add_properties(settings).add(details);
}

}  // namespace

std::string java_class_version(const JavaClass& source, const StatementContext& context) {
  return fmt::format("{}\n{}\n{} {}", host_identity(context), resource_version(source, context),
                     source.jars.size(), source.files.size());
}

JavaReply try_java_class(JavaVerb verb, const JavaClass& source, const JavaRequest& details,
                         const StatementContext& context) {
  const JavaCaller caller{context, source.name};
  try {
    const std::shared_ptr<JavaHost> host = lease_java_host(context);
    host->provide(files_of(source, context), caller);
    return host->ask_once(opening(verb, 0, source, details, context), caller);
  } catch (const Error& error) {
    throw error.kind() == ErrorKind::execution ? semantic_error(error.code(), error.message()) : error;
  }
}

JavaObject::JavaObject(JavaVerb verb, JavaClass source, JavaRequest details, const StatementContext& context)
    : verb_(verb),
      source_(std::move(source)),
      details_(std::move(details)),
      context_(context),
      id_(next_object_id()) {}

JavaObject::~JavaObject() {
  if (!host_) {
    return;
  }
  lane_of_new_task.reset();
  try {
    if (description_ && !host_->failure()) {
      host_->ask(lane_, JavaRequest().add_byte(static_cast<uint8_t>(JavaVerb::close)).add_count(id_),
                 {context_, source_.name});
    }
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::cancelled) {
      context_.warnings.add({.text = "After its last row: " + error.message()});
    }
  }
  host_->leave_lane(lane_);
}

void JavaObject::open() {
  if (!host_) {
    host_ = lease_java_host(context_);
    lane_ = host_->enter_lane(lane_of_new_task, context_);
    lane_of_new_task = lane_;
  }
  const JavaCaller caller{context_, source_.name};
  host_->provide(files_of(source_, context_), caller);
  description_ = host_->ask(lane_, opening(verb_, id_, source_, details_, context_), caller);
}

JavaReply JavaObject::description() {
  if (!description_) {
    open();
  }
  return *description_;
}

JavaRequest JavaObject::new_call() const {
  return JavaRequest().add_byte(static_cast<uint8_t>(JavaVerb::call)).add_count(id_);
}

JavaReply JavaObject::call(const JavaRequest& request, std::function<std::string(size_t row)> place) {
  if (description_) {
    lane_of_new_task.reset();
  } else {
    open();
  }
  return host_->ask(lane_, request, {context_, source_.name, std::move(place)});
}

}  // namespace hq
