#include "tools/hqd/hs2/handles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tools/hqd/hs2/call_refusal.hpp"
#include "tools/hqd/log.hpp"
#include "tools/hqd/random_bytes.hpp"

namespace hq::server {
namespace {

// Clients read each half as a UUID.
constexpr size_t identifier_bytes = 16;
// Some tools never close theirs.
constexpr size_t most_operations_a_session = 1000;
constexpr std::chrono::seconds longest_watch_interval{10};

wire::Identifier new_identifier() {
  wire::Identifier id;
  id.guid = random_bytes(identifier_bytes);
  id.secret = random_bytes(identifier_bytes);
  return id;
}

std::string key_of(const wire::Identifier& id) {
  return id.guid + id.secret;
}

/// Hue and others look for Hive's first two words.
CallRefusal invalid_handle(std::string_view kind) {
  return CallRefusal(fmt::format("Invalid {}Handle: it is closed, or was idle for too long", kind));
}

}  // namespace

Handles::Handles(const Limits& limits) : limits_(limits), watcher_([this] { watch(); }) {}

Handles::~Handles() {
  {
    const std::scoped_lock lock(mutex_);
    is_stopping_ = true;
  }
  stop_asked_.notify_one();
  watcher_.join();
}

wire::Identifier Handles::add_session(const Session& session) {
  const wire::Identifier id = new_identifier();
  const std::scoped_lock lock(mutex_);
  if (sessions_.size() >= limits_.connections) {
    throw CallRefusal(fmt::format("Too many sessions: hqd's --max-connections is {}", limits_.connections));
  }
  sessions_[key_of(id)] = {std::make_shared<ClientSession>(session), Clock::now()};
  return id;
}

std::shared_ptr<ClientSession> Handles::session(const wire::Identifier& id, const std::string& user) {
  const std::scoped_lock lock(mutex_);
  const auto found = sessions_.find(key_of(id));
  if (found == sessions_.end() || found->second.client->session.user() != user) {
    throw invalid_handle("Session");
  }
  found->second.used = Clock::now();
  return found->second.client;
}

void Handles::close_session(const wire::Identifier& id) {
  Leavings leavings;
  const std::scoped_lock lock(mutex_);
  remove_session(key_of(id), leavings);
}

wire::Identifier Handles::add_operation(const wire::Identifier& session,
                                        std::shared_ptr<Operation> operation) {
  const wire::Identifier id = new_identifier();
  Leavings leavings;
  const std::scoped_lock lock(mutex_);
  const auto owner = sessions_.find(key_of(session));
  if (owner == sessions_.end()) {
    throw invalid_handle("Session");
  }
  if (owner->second.operations == most_operations_a_session) {
    make_room_in(owner->first, leavings);
  }
  ++owner->second.operations;
  owner->second.used = Clock::now();
  operations_[key_of(id)] = {owner->first, std::move(operation), Clock::now()};
  return id;
}

std::shared_ptr<Operation> Handles::operation(const wire::Identifier& id, const std::string& user) {
  const std::scoped_lock lock(mutex_);
  const auto found = operations_.find(key_of(id));
  if (found == operations_.end() || sessions_.at(found->second.session_key).client->session.user() != user) {
    throw invalid_handle("Operation");
  }
  found->second.used = sessions_.at(found->second.session_key).used = Clock::now();
  return found->second.operation;
}

void Handles::close_operation(const wire::Identifier& id) {
  Leavings leavings;
  const std::scoped_lock lock(mutex_);
  if (const auto found = operations_.find(key_of(id)); found != operations_.end()) {
    remove(found, leavings);
  }
}

Handles::Operations::iterator Handles::remove(Operations::iterator operation, Leavings& leavings) {
  operation->second.operation->cancel();
  leavings.push_back(std::move(operation->second.operation));
  --sessions_.at(operation->second.session_key).operations;
  return operations_.erase(operation);
}

void Handles::remove_session(const std::string& key, Leavings& leavings) {
  const auto found = sessions_.find(key);
  if (found == sessions_.end()) {
    return;
  }
  for (auto each = operations_.begin(); found->second.operations > 0;) {
    each = each->second.session_key == key ? remove(each, leavings) : std::next(each);
  }
  leavings.push_back(std::move(found->second.client));
  sessions_.erase(found);
}

void Handles::make_room_in(const std::string& session_key, Leavings& leavings) {
  auto oldest = operations_.end();
  for (auto each = operations_.begin(); each != operations_.end(); ++each) {
    const OperationEntry& entry = each->second;
    if (entry.session_key == session_key &&
        (oldest == operations_.end() || entry.used < oldest->second.used) && !entry.operation->is_running()) {
      oldest = each;
    }
  }
  if (oldest == operations_.end()) {
    throw CallRefusal(
        fmt::format("The session has {} running operations already", most_operations_a_session));
  }
  remove(oldest, leavings);
}

void Handles::remove_idle(Leavings& leavings) {
  const Clock::time_point now = Clock::now();
  for (auto each = operations_.begin(); each != operations_.end();) {
    OperationEntry& entry = each->second;
    // Another holder is a call that is being answered.
    if (entry.operation.use_count() > 1 || entry.operation->is_running()) {
      entry.used = sessions_.at(entry.session_key).used = now;
    }
    each = now - entry.used > limits_.idle ? remove(each, leavings) : std::next(each);
  }
  std::vector<std::string> idle;
  for (auto& [key, entry] : sessions_) {
    if (entry.client.use_count() > 1) {
      entry.used = now;
    } else if (now - entry.used > limits_.idle) {
      idle.push_back(key);
      log_event("session-expired",
                {{"user", entry.client->session.user()}, {"session", entry.client->session.id()}});
    }
  }
  for (const std::string& key : idle) {
    remove_session(key, leavings);
  }
}

void Handles::watch() {
  const auto interval = std::min(limits_.idle, longest_watch_interval);
  while (true) {
    Leavings leavings;
    std::unique_lock lock(mutex_);
    if (stop_asked_.wait_for(lock, interval, [this] { return is_stopping_; })) {
      return;
    }
    remove_idle(leavings);
  }
}

}  // namespace hq::server
