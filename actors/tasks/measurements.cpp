#include "actors/tasks/measurements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/vector_builder.hpp"

namespace hq {
namespace {

class RowCounter : public PassingOperator {
 public:
  RowCounter(Operator& next, Measurement& measurement) : PassingOperator(next), measurement_(measurement) {}

  void push(const Batch& batch) override {
    measurement_.rows += batch.rows;
    emit(batch);
  }

 private:
  Measurement& measurement_;
};

class Meter : public Operator {
 public:
  Meter(OperatorPtr measured, Measurement& measurement, TaskClock& clock)
      : measured_(std::move(measured)), measurement_(measurement), clock_(clock) {}

  void push(const Batch& batch) override {
    measure([&] { measured_->push(batch); });
  }
  void end_split() override {
    measure([&] { measured_->end_split(); });
  }
  void finish() override {
    measure([&] { measured_->finish(); });
    measurement_.memory += most_memory_;
    measurement_.spilled += measured_->footprint().spilled;
  }
  bool wants_more() const override { return measured_->wants_more(); }

 private:
  template <class Call>
  void measure(Call call) {
    const TaskClock::Turn turn(clock_, &measurement_);
    call();
    most_memory_ = std::max(most_memory_, measured_->footprint().memory);
  }

  OperatorPtr measured_;
  Measurement& measurement_;
  TaskClock& clock_;
  uint64_t most_memory_ = 0;
};

uint64_t kibibytes(uint64_t bytes) {
  return (bytes + 1023) / 1024;
}

}  // namespace

Measurements::Measurements(const TaskDag& dag) {
  for (const Stage& stage : dag.stages) {
    for (const auto* works : {&stage.map, &stage.reduce}) {
      for (const Work& work : *works) {
        for (const PhysicalPtr& node : work.nodes) {
          by_node_.try_emplace(node.get());
        }
      }
    }
  }
}

uint64_t Measurements::rows_of(const PhysicalNode& node) const {
  const bool is_sink = node.as<ExchangeSink>() || node.as<FileSink>() || node.as<ListSink>();
  return of(is_sink ? *node.inputs.front() : node).rows;
}

Batch Measurements::report(const TaskDag& dag) const {
  VectorBuilder lines(TypeKind::string);
  for (const auto& [text, node] : dag.report) {
    if (node == nullptr) {
      lines.add_string(text);
      continue;
    }
    const Measurement& own = by_node_.at(node);
    lines.add_string(fmt::format("{}Actual: rows: {} time: {:.1f} ms memory: {} KiB spilled: {} KiB", text,
                                 rows_of(*node), static_cast<double>(own.nanoseconds) / 1e6,
                                 kibibytes(own.memory), kibibytes(own.spilled)));
  }
  return {{lines.finish()}, dag.report.size()};
}

Measurement* TaskClock::switch_to(Measurement* charged) {
  if (charged != charged_) {
    const auto now = std::chrono::steady_clock::now();
    if (charged_ != nullptr) {
      charged_->nanoseconds += static_cast<uint64_t>(std::chrono::nanoseconds(now - since_).count());
    }
    since_ = now;
  }
  return std::exchange(charged_, charged);
}

OperatorPtr make_row_counter(Operator& next, Measurement& measurement) {
  return std::make_unique<RowCounter>(next, measurement);
}

OperatorPtr make_meter(OperatorPtr measured, Measurement& measurement, TaskClock& clock) {
  return std::make_unique<Meter>(std::move(measured), measurement, clock);
}

}  // namespace hq
