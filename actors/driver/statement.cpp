#include "actors/driver/statement.hpp"

#include <fmt/core.h>

#include "actors/driver/statement_channel.hpp"

namespace hq {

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

}  // namespace hq
