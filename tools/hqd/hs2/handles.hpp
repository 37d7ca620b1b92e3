#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "hq/session.hpp"
#include "tools/hqd/hs2/operation.hpp"
#include "tools/hqd/options.hpp"
#include "tools/hqd/shell_conversation.hpp"

namespace hq::server {

/// A session that a client has opened.
struct ClientSession {
  explicit ClientSession(const Session& opened) : session(opened), shell(opened) {}

  const Session session;
  ShellConversation shell;
};

/// The sessions and operations that clients know by handles. It ends those that stay unused for too long.
/// Thread-safe. A handle is a secret, and works on any connection of its user; for another it throws.
class Handles {
 public:
  explicit Handles(const Limits& limits);
  ~Handles();

  wire::Identifier add_session(const Session& session);
  std::shared_ptr<ClientSession> session(const wire::Identifier& id, const std::string& user);
  /// Cancels its operations. Does nothing if it is closed already.
  void close_session(const wire::Identifier& id);

  wire::Identifier add_operation(const wire::Identifier& session, std::shared_ptr<Operation> operation);
  std::shared_ptr<Operation> operation(const wire::Identifier& id, const std::string& user);
  void close_operation(const wire::Identifier& id);

 private:
  using Clock = std::chrono::steady_clock;

  struct OperationEntry {
    std::string session_key;
    std::shared_ptr<Operation> operation;
    Clock::time_point used;
  };

  struct SessionEntry {
    std::shared_ptr<ClientSession> client;
    Clock::time_point used;
    size_t operations = 0;
  };

  /// What has been closed. Ending a session may wait for the engine, so these go after the lock is released.
  using Leavings = std::vector<std::shared_ptr<void>>;
  using Operations = std::map<std::string, OperationEntry>;

  Operations::iterator remove(Operations::iterator operation, Leavings& leavings);
  void remove_session(const std::string& key, Leavings& leavings);
  void make_room_in(const std::string& session_key, Leavings& leavings);
  void remove_idle(Leavings& leavings);
  void watch();

  const Limits limits_;
  std::mutex mutex_;
  std::map<std::string, SessionEntry> sessions_;
  Operations operations_;
  std::condition_variable stop_asked_;
  bool is_stopping_ = false;
  std::thread watcher_;
};

}  // namespace hq::server
