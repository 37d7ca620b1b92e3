#pragma once

#include <memory>

#include "actors/driver/session_state.hpp"
#include "actors/driver/statement_channel.hpp"

namespace hq {

/// A session's driver actor, as code without CAF sees it. Destroying the link ends the session.
class SessionLink {
 public:
  virtual ~SessionLink() = default;

  virtual void submit(StatementChannelPtr channel) = 0;
  virtual std::shared_ptr<const SessionState> state() const = 0;
};

}  // namespace hq
