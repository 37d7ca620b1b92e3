#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "actors/driver/statement.hpp"
#include "core/settings.hpp"
#include "core/warnings.hpp"

namespace hq {

class SessionLink;

/// A current database, settings, variables and temporary tables. Thread-safe. Copies are the same session,
/// which ends when they and its statements are gone.
class Session {
 public:
  /// Starts one statement or command, as `split_script` gives it, and returns at once. Statements run in the
  /// order of these calls, but rows that nobody has fetched do not hold up the next one.
  [[nodiscard]] Statement submit(std::string text) const;

  /// These three see what the statements that have ended so far left.
  std::string database() const;
  Settings settings() const;
  /// Replaces variables in text that does not go through `submit`, and warns of undefined ones as it does.
  std::string substitute(std::string_view text, Warnings& warnings) const;

 private:
  friend class Engine;
  explicit Session(std::shared_ptr<SessionLink> link) : link_(std::move(link)) {}

  std::shared_ptr<SessionLink> link_;
};

}  // namespace hq
