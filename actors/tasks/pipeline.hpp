#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "actors/tasks/measurements.hpp"
#include "actors/tasks/phase.hpp"

namespace hq {

/// One task's operators. It takes splits of a phase and pushes their rows through.
class Pipeline {
 public:
  /// `task_number` is unique within the work. `list_sink` gets the rows of a fetch, and is else null.
  Pipeline(std::shared_ptr<Phase> phase, size_t task_number, Operator* list_sink = nullptr);
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline();

  /// Handles about one batch. After the last split it finishes the operators and returns false.
  bool advance();

 private:
  bool open_next_split();
  Operator& receiver_of(const PhysicalNode& node);
  Operator& operator_for(const PhysicalNode& node);
  OperatorPtr make_operator(const PhysicalNode& node);
  /// Null but under EXPLAIN ANALYZE.
  Measurement* measurement_of(const PhysicalNode& node) const;
  Operator& keep(OperatorPtr made);

  std::shared_ptr<Phase> phase_;
  const StatementContext& context_;
  size_t task_number_;
  Operator* list_sink_;
  TaskClock clock_;
  /// Made when rows first reach them, each after the one that it pushes to.
  std::vector<OperatorPtr> operators_;
  std::unordered_map<const PhysicalNode*, Operator*> receivers_;

  const Phase::Start* start_ = nullptr;
  std::unique_ptr<SplitReader> reader_;
  /// Gets the rows of the open split; null between splits.
  Operator* first_ = nullptr;
  /// Of the source of the open split.
  Measurement* split_source_ = nullptr;
};

}  // namespace hq
