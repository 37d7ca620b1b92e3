#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "hq/engine.hpp"

namespace hq::server::web {

/// A statement at one moment, cut to a size that is worth keeping.
struct Snapshot {
  StatementInfo info;
  bool text_is_cut = false;
  ProgressReport progress;
  std::vector<StageProfile> stages;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

enum class Detail : uint8_t { summary, stages };
SnapshotPtr take_snapshot(const StatementMonitor& statement, Detail detail);

/// How many statements took how long.
struct Durations {
  static constexpr std::array bounds = {0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10.0, 60.0, 300.0, 1800.0};
  /// For each bound, those that took at most so many seconds.
  std::array<uint64_t, bounds.size()> within{};
  uint64_t count = 0;
  double seconds = 0;
};

/// The last statements of all sessions of an engine. Thread-safe.
class History {
 public:
  /// For the engine's options. The history must outlive the engine.
  StatementHooks hooks();

  /// Newest first: those that run, without their stages, and then those that have ended.
  std::vector<SnapshotPtr> statements(const Engine& engine) const;
  /// Null unless the statement has ended and is still kept.
  SnapshotPtr find_past(const std::string& id) const;
  Durations durations() const;

 private:
  void record(const StatementMonitor& statement);

  mutable std::mutex mutex_;
  std::deque<SnapshotPtr> past_;
  Durations durations_;
};

}  // namespace hq::server::web
