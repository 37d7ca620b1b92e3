#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "actors/tasks/measurements.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// When the stages of a job ran, and what its operators have measured. Thread-safe.
class JobProfile : public ProfileSource {
 public:
  JobProfile(TaskDagPtr dag, std::shared_ptr<const Measurements> measurements);

  /// Of `start`, and of `finish` and `stop` together, only the first call for a stage counts.
  void start(size_t stage);
  void finish(size_t stage);
  /// Stops the clock of a stage that will not finish.
  void stop(size_t stage);

  std::vector<StageProfile> stages() const override;

 private:
  using Clock = std::chrono::steady_clock;
  struct Run {
    std::optional<Clock::time_point> started;
    std::optional<Clock::time_point> ended;
    bool finished = false;
  };

  void end(size_t stage, bool finished);

  TaskDagPtr dag_;
  std::shared_ptr<const Measurements> measurements_;
  Clock::time_point made_ = Clock::now();
  mutable std::mutex mutex_;
  std::vector<Run> runs_;
};

/// The fetch stage outlives its job: it ends with its `rows`.
std::shared_ptr<BatchStream> profiled_fetch(std::shared_ptr<BatchStream> rows,
                                            std::shared_ptr<JobProfile> profile, size_t stage);

}  // namespace hq
