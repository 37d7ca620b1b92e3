#include "actors/driver/statement_run.hpp"

#include <algorithm>

#include "actors/driver/commands/command.hpp"
#include "actors/driver/internals.hpp"
#include "core/right_of_way.hpp"
#include "core/vector_builder.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

Batch batch_of_lines(const Lines& lines) {
  VectorBuilder column(TypeKind::string, lines.size());
  for (const std::string& line : lines) {
    column.add_string(line);
  }
  return {.columns = {column.finish()}, .rows = lines.size()};
}

bool needs_zone(const Field& field) {
  return field.type.is(TypeKind::timestamp_local) || std::ranges::any_of(field.type.fields(), needs_zone);
}

ParametersPtr values_of(const std::vector<Parameter>& parameters) {
  auto values = std::make_shared<std::vector<ParameterValue>>();
  for (const Parameter& parameter : parameters) {
    values->push_back(Internals::value(parameter));
  }
  return values;
}

}  // namespace

StatementRun::StatementRun(std::string text, StatementOptions options, uint64_t number,
                           std::shared_ptr<CurrentState> session, std::shared_ptr<StatementRegistry> registry)
    : options_(std::move(options)),
      number_(number),
      session_(std::move(session)),
      registry_(std::move(registry)),
      parameters_(values_of(options_.parameters)) {
  const auto state = session_->get();
  channel_ = std::make_shared<StatementChannel>(StatementInfo{.id = state->statement_id(number),
                                                              .session_id = state->id,
                                                              .user = state->user,
                                                              .origin = state->origin,
                                                              .database = state->database,
                                                              .text = std::move(text)});
  take_right_of_way(state->statement_id(number));
  registry_->add(channel_);
  registry_->limit_time(*channel_, options_.timeout);
}

void StatementRun::begin() {
  auto state = session_->get();
  channel_->begin(state->database);
  registry_->announce(channel_);
  if (!options_.settings.empty()) {
    auto changed = std::make_shared<SessionState>(*state);
    changed->apply(options_.settings);
    state = std::move(changed);
  }
  if (options_.timeout.count() <= 0) {
    registry_->limit_time(*channel_, query_timeout(state->settings));
  }
  substituted_ = state->substitute(channel_->text());
  context_ = state->make_context(substituted_.text, number_);
  channel_->attach(context_);
  state->warn_of_undefined(substituted_, context_->warnings);
  check();
}

bool StatementRun::run_as_command() {
  const std::optional<Command> command = find_command(context_->text);
  if (!command) {
    return false;
  }
  if (!parameters_->empty()) {
    throw unsupported("A parameter in a command such as SET, ADD or DFS");
  }
  const StoreScope scope(context_.get());
  SessionState state = *session_->get();
  const Lines lines = command->run(state, *context_);
  check();
  session_->replace(std::move(state));
  channel_->describe({.fields = {{std::string(command->name), TypeKind::string}}, .is_command = true});
  deliver(batch_of_lines(lines));
  return true;
}

void StatementRun::check() const {
  context_->throw_if_cancelled();
  if (is_strict()) {
    context_->warnings.raise();
  }
}

void StatementRun::open(const Outcome& outcome) {
  if (outcome.database || outcome.role) {
    SessionState state = *session_->get();
    state.database = outcome.database.value_or(state.database);
    state.role = outcome.role.value_or(state.role);
    session_->replace(std::move(state));
  }
  // Loading a zone would be a good part of a short statement's time.
  if (std::ranges::any_of(outcome.fields, needs_zone)) {
    zone_ = TimeZone::of_session(context_->settings);
  }
  channel_->open();
}

void StatementRun::deliver(Batch batch) const {
  channel_->push(Internals::rows(std::move(batch), zone_));
}

void StatementRun::succeed() {
  end(written_warnings(), std::nullopt);
}

void StatementRun::fail(const Error& error) {
  std::vector<StatementWarning> warnings = written_warnings();
  // Under hq.strict.data the error says what the first warning would.
  if (!warnings.empty() && error.message().starts_with(warnings.front().text)) {
    warnings.erase(warnings.begin());
  }
  end(std::move(warnings),
      Error(error.kind(), error.code(), error.message(), written_position(error.position())));
}

Position StatementRun::written_position(Position position) const {
  return position && context_ ? substituted_.written_range(*position) : position;
}

std::vector<StatementWarning> StatementRun::written_warnings() const {
  std::vector<StatementWarning> warnings;
  for (Warning& warning : context_ ? context_->warnings.merged() : std::vector<Warning>()) {
    warnings.push_back({std::move(warning.text), written_position(warning.position)});
  }
  return warnings;
}

void StatementRun::end(std::vector<StatementWarning> warnings, std::optional<Error> error) {
  if (!std::exchange(has_ended_, true)) {
    plan_.reset();
    channel_->settle(std::move(warnings), std::move(error));
    registry_->remove(channel_);
    channel_->close();
  }
}

}  // namespace hq
