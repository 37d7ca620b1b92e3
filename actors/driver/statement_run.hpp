#pragma once

#include <memory>
#include <optional>

#include "actors/driver/session_state.hpp"
#include "actors/driver/statement_channel.hpp"
#include "actors/messages/outcome.hpp"

namespace hq {

/// What a driver does for one statement, apart from sending messages. Any step may throw, and then `fail`
/// ends the statement.
class StatementRun {
 public:
  StatementRun(StatementChannelPtr channel, std::shared_ptr<CurrentState> session)
      : channel_(std::move(channel)), session_(std::move(session)) {}

  StatementChannel& channel() const { return *channel_; }
  const ContextPtr& context() const { return context_; }

  /// Substitutes variables and makes the context.
  void begin(uint64_t number);
  /// Runs the statement, and returns true, if it is a command rather than HiveQL.
  bool run_as_command();
  /// Throws if the statement was cancelled, or has a warning that `hq.strict.data` makes an error.
  void check() const;
  /// Takes over what the scheduler reports.
  void open(const Outcome& outcome);
  void succeed();
  void fail(const Error& error);

 private:
  bool is_strict() const { return context_->settings.boolean("hq.strict.data"); }
  Position written_position(Position position) const;
  std::vector<Warning> written_warnings() const;

  StatementChannelPtr channel_;
  std::shared_ptr<CurrentState> session_;
  SubstitutedText substituted_;
  ContextPtr context_;
};

}  // namespace hq
