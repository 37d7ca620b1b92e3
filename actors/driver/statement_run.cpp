#include "actors/driver/statement_run.hpp"

#include "actors/driver/commands/command.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

Batch batch_of_lines(const Lines& lines) {
  VectorBuilder column(TypeKind::string, lines.size());
  for (const std::string& line : lines) {
    column.add_string(line);
  }
  return {.columns = {column.finish()}, .rows = lines.size()};
}

}  // namespace

void StatementRun::begin(uint64_t number) {
  const auto state = session_->get();
  substituted_ = state->substitute(channel_->text());
  context_ = state->make_context(substituted_.text, number);
  channel_->begin(context_);
  state->warn_of_undefined(substituted_, context_->warnings);
  check();
}

bool StatementRun::run_as_command() {
  const std::optional<Command> command = find_command(context_->text);
  if (!command) {
    return false;
  }
  SessionState state = *session_->get();
  const Lines lines = command->run(state, *context_);
  check();
  session_->replace(std::move(state));
  channel_->open({.fields = {{std::string(command->name), TypeKind::string}}, .is_command = true});
  channel_->push(batch_of_lines(lines));
  return true;
}

void StatementRun::check() const {
  context_->throw_if_cancelled();
  if (is_strict()) {
    context_->warnings.raise();
  }
}

void StatementRun::open(const Outcome& outcome) {
  if (outcome.database) {
    SessionState state = *session_->get();
    state.database = *outcome.database;
    session_->replace(std::move(state));
  }
  channel_->open({.fields = outcome.fields});
}

void StatementRun::succeed() {
  channel_->end(written_warnings(), std::nullopt);
}

void StatementRun::fail(const Error& error) {
  std::vector<Warning> warnings = written_warnings();
  // Under hq.strict.data the error says what the first warning would.
  if (!warnings.empty() && error.message().starts_with(warnings.front().text)) {
    warnings.erase(warnings.begin());
  }
  channel_->end(std::move(warnings),
                Error(error.kind(), error.code(), error.message(), written_position(error.position())));
}

Position StatementRun::written_position(Position position) const {
  return position && context_ ? substituted_.written_range(*position) : position;
}

std::vector<Warning> StatementRun::written_warnings() const {
  std::vector<Warning> warnings = context_ ? context_->warnings.merged() : std::vector<Warning>();
  for (Warning& warning : warnings) {
    warning.position = written_position(warning.position);
  }
  return warnings;
}

}  // namespace hq
