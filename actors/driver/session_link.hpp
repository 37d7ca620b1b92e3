#pragma once

#include <memory>

#include "actors/driver/session_state.hpp"
#include "actors/driver/statement_channel.hpp"
#include "actors/messages/catalog.hpp"

namespace hq {

/// A session's driver actor, as code without CAF sees it. Destroying the link ends the session.
class SessionLink {
 public:
  virtual ~SessionLink() = default;

  virtual StatementChannelPtr submit(std::string text, StatementOptions options) = 0;
  virtual std::shared_ptr<const SessionState> state() const = 0;
  /// As this session sees it. It must not outlive the link.
  virtual Catalog catalog() const = 0;
};

}  // namespace hq
