#pragma once

#include <memory>
#include <string_view>

#include "tools/hqd/options.hpp"

namespace hq::server {

/// The one user, and an administrator, where there is no `--users`.
constexpr std::string_view default_user = "hq";

/// Who may log in. Thread-safe.
class Users {
 public:
  /// Reads `--users` or else `WAREHOUSE/.hq/password`, which it makes if it is missing.
  /// Throws `std::runtime_error` for a file that is unreadable or malformed.
  explicit Users(const Options& options);
  ~Users();

  /// Logs a refusal. Cheap for a password that has been accepted before, so it may be called for every
  /// request. A changed users file is read again.
  bool accepts(std::string_view user, std::string_view password, std::string_view peer) const;
  /// A secret that changes with the user's password, and is empty if there is no such user.
  std::string password_stamp(std::string_view user) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hq::server
