#pragma once

#include <atomic>
#include <chrono>
#include <unordered_map>

#include "actors/messages/task_dag.hpp"
#include "actors/tasks/operators/operator.hpp"

// What EXPLAIN ANALYZE and a statement's profile count.
namespace hq {

/// Of one operator, summed over its tasks.
struct Measurement {
  std::atomic<uint64_t> rows = 0;
  std::atomic<uint64_t> nanoseconds = 0;
  std::atomic<uint64_t> memory = 0;
  std::atomic<uint64_t> spilled = 0;
  /// Of a source.
  std::atomic<uint64_t> splits = 0;
  std::atomic<uint64_t> finished_splits = 0;
};

class Measurements {
 public:
  explicit Measurements(const TaskDag& dag);

  /// Thread-safe.
  Measurement& of(const PhysicalNode& node) { return by_node_.at(&node); }
  const Measurement& of(const PhysicalNode& node) const { return by_node_.at(&node); }
  /// Those that it has given; for a sink, those that it has got.
  uint64_t rows_of(const PhysicalNode& node) const;
  /// The DAG's report with the figures filled in, one row a line.
  Batch report(const TaskDag& dag) const;

 private:
  std::unordered_map<const PhysicalNode*, Measurement> by_node_;
};

/// Charges one task's time to the operator that it is in.
class TaskClock {
 public:
  /// Charges its own lifetime, less that of the turns within it.
  class Turn {
   public:
    Turn(TaskClock& clock, Measurement* charged) : clock_(clock), outer_(clock.switch_to(charged)) {}
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { clock_.switch_to(outer_); }

   private:
    TaskClock& clock_;
    Measurement* outer_;
  };

 private:
  Measurement* switch_to(Measurement* charged);

  Measurement* charged_ = nullptr;
  std::chrono::steady_clock::time_point since_;
};

/// Counts the rows on their way to `next`.
OperatorPtr make_row_counter(Operator& next, Measurement& measurement);
/// Measures the time and the memory of `measured`.
OperatorPtr make_meter(OperatorPtr measured, Measurement& measurement, TaskClock& clock);

}  // namespace hq
