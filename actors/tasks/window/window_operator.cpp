#include "actors/tasks/window/window_operator.hpp"

#include <algorithm>
#include <utility>

#include "actors/tasks/window/frames.hpp"
#include "actors/tasks/window/window_kernel.hpp"
#include "core/batch_builder.hpp"
#include "core/functions/evaluator.hpp"
#include "core/hashing.hpp"

namespace hq {
namespace {

// A guess at what a held value takes, with its share of the frames and results.
constexpr size_t held_value_bytes = 24;

/// The order keys, then each call's arguments.
std::vector<ExprPtr> operands_of(const Window& window) {
  std::vector<ExprPtr> operands;
  for (const SortKey& key : window.order_by) {
    operands.push_back(key.expr);
  }
  for (const WindowCall& call : window.calls) {
    operands.insert(operands.end(), call.arguments.begin(), call.arguments.end());
  }
  return operands;
}

WindowKernel kernel_of(const Window& window, const WindowCall& call, const StatementContext& context) {
  for (const WindowKernel& kernel :
       {ranking_kernel(call), navigation_kernel(window, call), aggregate_kernel(window, call, context)}) {
    if (kernel) {
      return kernel;
    }
  }
  throw internal_error("no window function is named " + call.function);
}

Batch flat_batch(Batch batch) {
  for (Vector& column : batch.columns) {
    column = column.flatten();
  }
  return batch;
}

/// Holds batches back until their partitions are complete, and then computes all of those partitions at once.
/// Only keys and arguments are copied; the input's columns pass through as they came.
class WindowOperator final : public PassingOperator {
 public:
  WindowOperator(const Window& window, const OperatorSite& site)
      : PassingOperator(site.next),
        window_(window),
        operands_(operands_of(window)),
        key_evaluator_(window.partition_by, site.input, site.context),
        operand_evaluator_(operands_, site.input, site.context),
        memory_(site.context.memory) {
    std::vector<ColumnId> available(site.input.begin(), site.input.end());
    for (const WindowCall& call : window.calls) {
      kernels_.push_back(kernel_of(window, call, site.context));
      available.push_back(call.column.id);
      warn_of_odd_frame(window, call, site.context.warnings);
    }
    for (const ColumnId id : site.output) {
      outputs_.push_back(static_cast<size_t>(std::ranges::find(available, id) - available.begin()));
    }
  }

  void push(const Batch& batch) override {
    const std::vector<uint8_t> starts = partition_starts(batch);
    size_t open = batch.rows - 1;
    while (open > 0 && starts[open] == 0) {
      --open;
    }
    if (open > 0) {
      hold(batch.slice(0, open), std::span(starts).first(open));
    }
    if (starts[open] != 0) {
      flush();
    }
    hold(batch.slice(open, batch.rows - open), std::span(starts).subspan(open));
  }

  void end_split() override {
    flush();
    PassingOperator::end_split();
  }

  void finish() override { flush(); }

 private:
  std::vector<uint8_t> partition_starts(const Batch& batch) {
    Batch keys = flat_batch(key_evaluator_.evaluate(batch));
    std::vector<uint8_t> starts(batch.rows);
    mark_key_changes(keys.columns, starts);
    starts[0] = held_.empty() ? 1 : 0;
    const uint32_t first = 0;
    for (size_t i = 0; !held_.empty() && i < keys.columns.size(); ++i) {
      const auto last = static_cast<uint32_t>(previous_keys_.columns[i].size() - 1);
      mark_differences(previous_keys_.columns[i], &last, keys.columns[i], &first, std::span(starts).first(1));
    }
    previous_keys_ = std::move(keys);
    return starts;
  }

  void hold(Batch batch, std::span<const uint8_t> starts) {
    if (starts_.size() + batch.rows > INT32_MAX) {
      throw execution_error("A window's partition cannot have more than 2,147,483,647 rows");
    }
    starts_.insert(starts_.end(), starts.begin(), starts.end());
    memory_.resize(starts_.size() * (batch.columns.size() + operands_.size()) * held_value_bytes);
    held_operands_.push_back(flat_batch(operand_evaluator_.evaluate(batch)));
    held_.push_back(std::move(batch));
  }

  std::vector<Vector> compute_calls() {
    std::vector<Vector> operands;
    for (size_t i = 0; i < operands_.size(); ++i) {
      operands.push_back(concatenate(operands_[i]->type, held_operands_, i, false));
    }
    held_operands_.clear();
    size_t used = window_.order_by.size();
    const Partitions partitions =
        find_partitions(std::exchange(starts_, {}), std::span(operands).first(used));
    std::vector<Vector> results;
    for (size_t i = 0; i < kernels_.size(); ++i) {
      const size_t count = window_.calls[i].arguments.size();
      results.push_back(kernels_[i](partitions, std::span(operands).subspan(used, count)));
      used += count;
    }
    return results;
  }

  void flush() {
    if (held_.empty()) {
      return;
    }
    const std::vector<Vector> results = compute_calls();
    size_t done = 0;
    for (const Batch& input : std::exchange(held_, {})) {
      Batch output{.rows = input.rows};
      const size_t passed = input.columns.size();
      for (const size_t place : outputs_) {
        output.columns.push_back(place < passed ? input.columns[place]
                                                : results[place - passed].slice(done, input.rows));
      }
      done += input.rows;
      emit(output);
    }
    memory_.resize(0);
  }

  const Window& window_;
  std::vector<ExprPtr> operands_;
  Evaluator key_evaluator_;
  Evaluator operand_evaluator_;
  std::vector<WindowKernel> kernels_;
  /// For each output, its place among the input's columns followed by the calls.
  std::vector<size_t> outputs_;

  Batch previous_keys_;
  std::vector<Batch> held_;
  std::vector<Batch> held_operands_;
  /// By held row, 1 where a partition starts.
  std::vector<uint8_t> starts_;
  Reservation memory_;
};

}  // namespace

OperatorPtr make_window(const Window& window, const OperatorSite& site) {
  return std::make_unique<WindowOperator>(window, site);
}

}  // namespace hq
