#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "tools/hqd/service.hpp"
#include "tools/hqd/web/console.hpp"

namespace hq::server::web {

/// Someone whose token was accepted.
struct Visitor {
  std::string user;
  /// Names the sign-in, and is no use as a token.
  std::string key;
};

/// Who is signed in to the page, and their consoles. It ends those that lie idle. Thread-safe.
class SignIns {
 public:
  explicit SignIns(const Daemon& daemon);

  /// Gives a token, or refuses the password.
  std::string sign_in(const std::string& user, const std::string& password, const std::string& peer);
  /// Refuses a token that is unknown or too old, or whose user's password has changed.
  Visitor visitor(const std::string& token);
  void sign_out(const Visitor& visitor);

  /// Gives the console's id.
  std::string add_console(const Visitor& visitor, Session session);
  std::shared_ptr<Console> console(const Visitor& visitor, const std::string& id);
  void cancel_all();

 private:
  using Clock = Console::Clock;
  using Consoles = std::map<std::string, std::shared_ptr<Console>>;
  struct SignIn {
    std::string user;
    std::string password_stamp;
    Clock::time_point used = Clock::now();
    Consoles consoles;
  };

  SignIn& find(const std::string& key);
  void end_idle();

  const Daemon& daemon_;
  /// A console waits for its run as it ends, so none is destroyed under this lock.
  std::mutex mutex_;
  std::map<std::string, SignIn> by_key_;
  std::jthread sweeper_;
};

}  // namespace hq::server::web
