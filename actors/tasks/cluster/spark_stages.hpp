#pragma once

#include <memory>

#include "actors/tasks/measurements.hpp"
#include "actors/tasks/task_environment.hpp"

namespace hq {

/// Runs the stages of one job on Spark. Thread-safe: the calls wait for Spark, and take turns.
class SparkStages {
 public:
  virtual ~SparkStages() = default;

  /// The stage's works, and the broadcast of its hash tables.
  virtual void run(const Stage& stage) = 0;
  /// Brings what Spark holds of the environment's exchanges into them, for a work that runs here.
  virtual void collect(const TaskEnvironment& environment) = 0;
};

/// It starts nothing yet.
std::unique_ptr<SparkStages> make_spark_stages(TaskDagPtr dag, ContextPtr context,
                                               std::shared_ptr<Measurements> measurements);

}  // namespace hq
