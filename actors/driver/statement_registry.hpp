#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <vector>

#include "actors/driver/statement_channel.hpp"
#include "hq/engine.hpp"

namespace hq {

/// An engine's unfinished statements. It counts them, calls the hooks, and ends those whose time is up.
/// Thread-safe.
class StatementRegistry {
 public:
  explicit StatementRegistry(std::vector<StatementHooks> hooks) : hooks_(std::move(hooks)) {}

  void add(const StatementChannelPtr& channel);
  void limit_time(StatementChannel& channel, std::chrono::milliseconds timeout);
  /// Throws what a hook throws.
  void announce(const StatementChannelPtr& channel) const;
  /// For a statement that is settled.
  void remove(const StatementChannelPtr& channel);
  /// Ends the thread that watches the time. It must be called before destruction.
  void stop_watching();

  std::vector<StatementChannelPtr> statements() const;
  /// Only the figures on statements.
  EngineStatistics statistics() const;

 private:
  using Clock = StatementChannel::Clock;
  using Channels = std::list<StatementChannelPtr>;

  void watch();

  const std::vector<StatementHooks> hooks_;
  mutable std::mutex mutex_;
  Channels channels_;
  std::unordered_map<const StatementChannel*, Channels::iterator> places_;
  EngineStatistics ended_;

  /// Started by the first time-out. CAF's own timers would each keep an actor until they are due.
  std::thread watcher_;
  std::condition_variable changed_;
  Clock::time_point next_check_ = Clock::time_point::max();
  bool stopped_ = false;
};

}  // namespace hq
