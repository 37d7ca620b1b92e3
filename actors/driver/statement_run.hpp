#pragma once

#include <memory>
#include <optional>

#include "actors/driver/locked_plan.hpp"
#include "actors/driver/session_state.hpp"
#include "actors/driver/statement_channel.hpp"
#include "actors/driver/statement_registry.hpp"
#include "actors/messages/outcome.hpp"
#include "core/batch.hpp"
#include "core/time_zone.hpp"
#include "parser/parameter_value.hpp"

namespace hq {

/// What a driver does for one statement, apart from sending messages. Any step may throw, and then `fail`
/// ends the statement.
class StatementRun {
 public:
  /// Enters the statement in `registry`, and starts its time.
  StatementRun(std::string text, StatementOptions options, uint64_t number,
               std::shared_ptr<CurrentState> session, std::shared_ptr<StatementRegistry> registry);

  const StatementChannelPtr& channel() const { return channel_; }
  const ContextPtr& context() const { return context_; }
  const ParametersPtr& parameters() const { return parameters_; }
  /// From when the statement is parsed until it ends.
  std::optional<LockedPlan>& plan() { return plan_; }

  /// Calls the hooks, substitutes variables and makes the context.
  void begin();
  /// Runs the statement, and returns true, if it is a command rather than HiveQL.
  bool run_as_command();
  /// Throws if the statement was cancelled, or has a warning that `hq.strict.data` makes an error.
  void check() const;
  /// Takes over what the scheduler reports.
  void open(const Outcome& outcome);
  void deliver(Batch batch) const;
  void succeed();
  void fail(const Error& error);

 private:
  bool is_strict() const { return context_->settings.boolean("hq.strict.data"); }
  Position written_position(Position position) const;
  std::vector<StatementWarning> written_warnings() const;
  void end(std::vector<StatementWarning> warnings, std::optional<Error> error);

  StatementOptions options_;
  uint64_t number_;
  std::shared_ptr<CurrentState> session_;
  std::shared_ptr<StatementRegistry> registry_;
  StatementChannelPtr channel_;
  ParametersPtr parameters_;
  SubstitutedText substituted_;
  ContextPtr context_;
  std::optional<LockedPlan> plan_;
  TimeZone zone_;
  bool has_ended_ = false;
};

}  // namespace hq
