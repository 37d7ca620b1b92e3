#include "actors/tasks/pipeline.hpp"

#include <ranges>
#include <utility>

#include "actors/tasks/operators/aggregation.hpp"
#include "actors/tasks/operators/column_places.hpp"
#include "actors/tasks/operators/join_probe.hpp"
#include "actors/tasks/operators/row_operators.hpp"
#include "actors/tasks/operators/split_sort.hpp"
#include "actors/tasks/script/script_operator.hpp"
#include "actors/tasks/shuffle/exchange_sink.hpp"
#include "actors/tasks/sink/change_sink.hpp"
#include "actors/tasks/sink/file_sink.hpp"
#include "actors/tasks/window/window_operator.hpp"
#include "core/overloaded.hpp"
#include "core/right_of_way.hpp"

namespace hq {

Pipeline::Pipeline(std::shared_ptr<Phase> phase, size_t task_number, Operator* list_sink)
    : phase_(std::move(phase)),
      context_(*phase_->environment().context),
      task_number_(task_number),
      list_sink_(list_sink) {}

Pipeline::~Pipeline() {
  reader_ = nullptr;
  while (!operators_.empty()) {
    operators_.pop_back();
  }
}

bool Pipeline::advance() {
  context_.throw_if_cancelled();
  give_way(context_.statement_id);
  if (first_ == nullptr && !open_next_split()) {
    for (const OperatorPtr& op : operators_ | std::views::reverse) {
      op->finish();
    }
    return false;
  }
  const TaskClock::Turn turn(clock_, split_source_);
  if (!first_->wants_more() || !reader_->pump()) {
    // Even a split that was not read ends: an aggregate without keys gives its row now.
    std::exchange(first_, nullptr)->end_split();
    ++context_.progress.finished_splits;
    if (split_source_ != nullptr) {
      ++split_source_->finished_splits;
    }
  }
  return true;
}

bool Pipeline::open_next_split() {
  const std::optional<Phase::Assignment> next = phase_->take_split(task_number_, receivers_.empty());
  if (!next) {
    return false;
  }
  first_ = &receiver_of(*next->start->node);
  split_source_ = measurement_of(*next->start->node);
  if (first_->wants_more()) {
    const TaskClock::Turn turn(clock_, split_source_);
    if (std::exchange(start_, next->start) != next->start) {
      reader_ = start_->source->make_reader(*first_);
    }
    reader_->open(next->split);
  }
  return true;
}

Operator& Pipeline::receiver_of(const PhysicalNode& node) {
  if (const auto known = receivers_.find(&node); known != receivers_.end()) {
    return *known->second;
  }
  std::vector<Operator*> branches;
  for (const PhysicalNode* consumer : phase_->consumers_of(node)) {
    branches.push_back(&operator_for(*consumer));
  }
  Operator* receiver = branches.size() == 1 ? branches.front() : &keep(make_fork(branches));
  if (Measurement* measurement = measurement_of(node)) {
    receiver = &keep(make_row_counter(*receiver, *measurement));
  }
  receivers_.emplace(&node, receiver);
  return *receiver;
}

Operator& Pipeline::operator_for(const PhysicalNode& node) {
  if (node.as<UnionAll>()) {
    return receiver_of(node);
  }
  if (node.as<ListSink>()) {
    return *list_sink_;
  }
  Measurement* measurement = measurement_of(node);
  return keep(measurement ? make_meter(make_operator(node), *measurement, clock_) : make_operator(node));
}

OperatorPtr Pipeline::make_operator(const PhysicalNode& node) {
  const std::vector<ColumnId> input = ids_of(node.inputs.front()->columns);
  const std::vector<ColumnId> output = ids_of(node.columns);
  const auto site = [&] { return OperatorSite{input, output, receiver_of(node), context_}; };
  const TaskEnvironment& environment = phase_->environment();
  const auto sink_into = [&](Exchange& exchange, size_t side) {
    return environment.make_exchange_sink ? environment.make_exchange_sink(exchange, side, task_number_)
                                          : make_exchange_sink(exchange, side, task_number_, context_);
  };
  return std::visit(
      Overloaded{
          [&](const Filter& op) { return make_filter(op, site()); },
          [&](const Select& op) { return make_select(op, site()); },
          [&](const Expand& op) { return make_expand(op, site()); },
          [&](const LateralView& op) { return make_lateral_view(op, site()); },
          [&](const Window& op) { return make_window(op, site()); },
          [&](const Script& op) { return make_script(op, site()); },
          [&](const Limit& op) { return make_limit(op, site()); },
          [&](const PhysicalGroupBy& op) { return make_aggregation(op, site()); },
          [&](const SplitSort& op) { return make_split_sort(op, types_of(node.columns), site()); },
          [&](const MapJoin& op) {
            Exchange& exchange = environment.exchange(op.exchange);
            return exchange.is_shuffle() ? sink_into(exchange, probe_side)
                                         : make_join_probe(*exchange.table(), receiver_of(node), context_);
          },
          [&](const ExchangeSink& op) { return sink_into(environment.exchange(op.exchange), op.side); },
          [&](const FileSink& op) {
            return op.destination.changes
                       ? make_change_sink(op, input, task_number_, context_)
                       : make_file_sink(op, input, task_number_, *environment.partition_files, context_);
          },
          [](const auto&) -> OperatorPtr { throw internal_error("A source has an input"); },
      },
      node.op);
}

Measurement* Pipeline::measurement_of(const PhysicalNode& node) const {
  const auto& measurements = phase_->environment().measurements;
  return measurements ? &measurements->of(node) : nullptr;
}

Operator& Pipeline::keep(OperatorPtr made) {
  return *operators_.emplace_back(std::move(made));
}

}  // namespace hq
