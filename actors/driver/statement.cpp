#include "hq/statement.hpp"

#include "actors/driver/statement_channel.hpp"

namespace hq {

StatementInfo StatementMonitor::info() const {
  return channel_->info();
}

StatementState StatementMonitor::state() const {
  return channel_->state();
}

ProgressReport StatementMonitor::progress() const {
  const ContextPtr context = channel_->context();
  if (!context) {
    return {};
  }
  const Progress& progress = context->progress;
  return {progress.stages, progress.finished_stages, progress.splits, progress.finished_splits};
}

std::vector<StageProfile> StatementMonitor::profile() const {
  const ContextPtr context = channel_->context();
  const auto source = context ? context->progress.profile() : nullptr;
  return source ? source->stages() : std::vector<StageProfile>();
}

std::vector<StatementWarning> StatementMonitor::warnings() const {
  return channel_->warnings();
}

void StatementMonitor::cancel() const {
  channel_->cancel();
}

ResultShape Statement::shape() const {
  return channel_->shape();
}

std::optional<RowBatch> Statement::next() const {
  return channel_->pop();
}

void Statement::finish() const {
  while (channel_->pop()) {
  }
}

bool Statement::wait(std::chrono::milliseconds longest) const {
  return channel_->wait(longest);
}

bool Statement::wait_for_shape(std::chrono::milliseconds longest) const {
  return channel_->wait_for_shape(longest);
}

void Statement::when_ready(std::function<void()> ready) const {
  channel_->when_ready(std::move(ready));
}

}  // namespace hq
