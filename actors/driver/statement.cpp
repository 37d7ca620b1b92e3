#include "actors/driver/statement.hpp"

#include <fmt/core.h>

#include "actors/driver/statement_channel.hpp"

namespace hq {
namespace {

std::string_view heading_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::parse:
      return "ParseException";
    case ErrorKind::semantic:
      return "SemanticException";
    case ErrorKind::execution:
      return "Execution Error:";
    case ErrorKind::cancelled:
      return "Interrupted:";
    case ErrorKind::internal:
      break;
  }
  return "Internal Error:";
}

}  // namespace

Statement::~Statement() {
  channel_->cancel();
  channel_->wait_for_end();
}

bool Statement::wait(int milliseconds) const {
  return channel_->wait(milliseconds);
}

ResultShape Statement::shape() const {
  return channel_->shape();
}

std::optional<Batch> Statement::next() {
  return channel_->pop();
}

void Statement::cancel() {
  channel_->cancel();
}

ProgressReport Statement::progress() const {
  return channel_->progress();
}

std::vector<Warning> Statement::warnings() const {
  return channel_->warnings();
}

std::string failure_line(const Error& error) {
  std::string_view heading = heading_of(error.kind());
  if (error.code() == ErrorCode::generic) {
    return fmt::format("FAILED: {} {}", heading, error.message());
  }
  if (heading.ends_with(':')) {
    heading.remove_suffix(1);
  }
  return fmt::format("FAILED: {} [Error {}]: {}", heading, static_cast<int>(error.code()), error.message());
}

}  // namespace hq
