#include "actors/driver/statement_registry.hpp"

#include <algorithm>

#include "actors/driver/internals.hpp"

namespace hq {

void StatementRegistry::add(const StatementChannelPtr& channel) {
  const std::scoped_lock lock(mutex_);
  places_.emplace(channel.get(), channels_.insert(channels_.end(), channel));
}

void StatementRegistry::limit_time(StatementChannel& channel, std::chrono::milliseconds timeout) {
  if (timeout.count() <= 0) {
    return;
  }
  const Clock::time_point due = channel.limit_time(timeout);
  const std::scoped_lock lock(mutex_);
  if (due < next_check_ && !stopped_) {
    if (!watcher_.joinable()) {
      watcher_ = std::thread([this] { watch(); });
    }
    next_check_ = due;
    changed_.notify_all();
  }
}

void StatementRegistry::announce(const StatementChannelPtr& channel) const {
  try {
    for (const StatementHooks& hooks : hooks_) {
      if (hooks.before) {
        hooks.before(Internals::monitor(channel));
      }
    }
  } catch (const Error&) {
    throw;
  } catch (const std::exception& problem) {
    throw execution_error(problem.what());
  } catch (...) {
    throw execution_error("A hook has refused the statement");
  }
}

void StatementRegistry::remove(const StatementChannelPtr& channel) {
  // Hooks come first, so that one that keeps a history has the statement before it leaves this list.
  for (const StatementHooks& hooks : hooks_) {
    try {
      if (hooks.after) {
        hooks.after(Internals::monitor(channel));
      }
    } catch (...) {
      // The statement has ended, and its changes stand.
    }
  }
  const StatementState state = channel->state();
  const uint64_t rows = channel->rows();
  const std::scoped_lock lock(mutex_);
  channels_.erase(places_.extract(channel.get()).mapped());
  ended_.succeeded_statements += state == StatementState::succeeded ? 1 : 0;
  ended_.failed_statements += state == StatementState::failed ? 1 : 0;
  ended_.cancelled_statements += state == StatementState::cancelled ? 1 : 0;
  ended_.result_rows += rows;
}

void StatementRegistry::stop_watching() {
  {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
    changed_.notify_all();
  }
  if (watcher_.joinable()) {
    watcher_.join();
  }
}

std::vector<StatementChannelPtr> StatementRegistry::statements() const {
  const std::scoped_lock lock(mutex_);
  return {channels_.begin(), channels_.end()};
}

EngineStatistics StatementRegistry::statistics() const {
  const std::scoped_lock lock(mutex_);
  EngineStatistics statistics = ended_;
  for (const StatementChannelPtr& channel : channels_) {
    ++(channel->state() == StatementState::queued ? statistics.queued_statements
                                                  : statistics.running_statements);
    statistics.result_rows += channel->rows();
  }
  return statistics;
}

void StatementRegistry::watch() {
  std::unique_lock lock(mutex_);
  while (!stopped_) {
    if (next_check_ == Clock::time_point::max()) {
      changed_.wait(lock);
    } else if (const Clock::time_point due = next_check_; Clock::now() < due) {
      changed_.wait_until(lock, due);
    } else {
      next_check_ = Clock::time_point::max();
      lock.unlock();
      Clock::time_point earliest = Clock::time_point::max();
      for (const StatementChannelPtr& channel : statements()) {
        earliest = std::min(earliest, channel->expire().value_or(earliest));
      }
      lock.lock();
      next_check_ = std::min(next_check_, earliest);
    }
  }
}

}  // namespace hq
