#pragma once

#include <mutex>
#include <optional>

#include "hq/session.hpp"
#include "tools/net/shell_types.h"

namespace hq::server {

/// Does in a session what an hqsh asks. Thread-safe. No answer takes much longer than a second.
class ShellConversation {
 public:
  explicit ShellConversation(Session session) : session_(std::move(session)) {}

  /// An error is part of the reply.
  wire::Reply answer(const wire::Request& request);

 private:
  void act(const wire::Request& request, wire::Reply& reply);
  void advance(const wire::Request& request, wire::Reply& reply);
  void end_statement(wire::Reply& reply);

  const Session session_;
  std::mutex mutex_;
  std::optional<Statement> statement_;
  bool has_sent_shape_ = false;
};

}  // namespace hq::server
