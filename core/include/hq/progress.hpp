#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace hq {

/// How far a statement has come. Totals grow as stages start.
struct ProgressReport {
  uint32_t stages = 0;
  uint32_t finished_stages = 0;
  uint64_t splits = 0;
  uint64_t finished_splits = 0;
};

/// One operator, summed over its tasks so far.
struct OperatorProfile {
  /// These three are as EXPLAIN prints and indents them.
  std::string name;
  std::vector<std::string> details;
  int depth = 0;
  uint64_t rows = 0;
  std::chrono::nanoseconds time{};
  /// In bytes.
  uint64_t memory = 0;
  uint64_t spilled = 0;
};

enum class StageState : uint8_t { waiting, running, finished };

/// One node of a statement's stage DAG.
struct StageProfile {
  /// As EXPLAIN prints them: `Stage-1` and `Map Reduce`.
  std::string name;
  std::string kind;
  /// Places in the list of stages, all before this one.
  std::vector<size_t> dependencies;
  StageState state = StageState::waiting;
  /// Since the first stage started.
  std::chrono::nanoseconds started{};
  std::chrono::nanoseconds elapsed{};
  uint64_t splits = 0;
  uint64_t finished_splits = 0;
  std::vector<OperatorProfile> map;
  std::vector<OperatorProfile> reduce;
};

}  // namespace hq
