#include "actors/tasks/operators/aggregation.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "actors/messages/memory_shares.hpp"
#include "actors/tasks/operators/key_table.hpp"
#include "core/functions/evaluator.hpp"
#include "core/functions/registry.hpp"
#include "core/sort_key.hpp"

namespace hq {
namespace {

using Mode = PhysicalGroupBy::Mode;

// In batches of groups. Below the first size, a table that looks useless may still turn out to hold all
// keys. Above the second, it has left the cache, and the merge does the same work partition by partition.
constexpr size_t trial_batches = 64;
constexpr size_t most_partial_batches = 256;
constexpr double useless_share_of_new_keys = 0.8;

/// Hive sorts by key on the way to the reducer, and small results are looked at by people who are used to it.
constexpr size_t most_sorted_groups = 4096;

std::vector<Type> key_types(const GroupBy& group_by) {
  std::vector<Type> types;
  for (const Projection& key : group_by.keys) {
    types.push_back(key.column.type);
  }
  return types;
}

/// The keys, then the arguments of each aggregate.
std::vector<ExprPtr> aggregation_inputs(const GroupBy& group_by) {
  std::vector<ExprPtr> exprs;
  for (const Projection& key : group_by.keys) {
    exprs.push_back(key.expr);
  }
  for (const AggregateCall& call : group_by.aggregates) {
    exprs.insert(exprs.end(), call.arguments.begin(), call.arguments.end());
  }
  return exprs;
}

class AggregationOperator : public PassingOperator {
 public:
  AggregationOperator(const PhysicalGroupBy& aggregation, const OperatorSite& site)
      : PassingOperator(site.next),
        group_by_(aggregation.group_by),
        mode_(aggregation.mode),
        context_(site.context),
        table_(key_types(group_by_)),
        memory_(site.context.memory) {
    if (mode_ != Mode::merge_partial) {
      inputs_.emplace(aggregation_inputs(group_by_), site.input, context_);
    }
    for (const AggregateCall& call : group_by_.aggregates) {
      if (call.distinct) {
        throw internal_error("A DISTINCT aggregate reached a task");
      }
      functions_.push_back(
          builtin_functions().aggregate(call.function)->bind({call.function, call.arguments, context_}));
    }
    reset();
  }

  void push(const Batch& batch) override {
    const Batch input = inputs_ ? inputs_->evaluate(batch) : batch;
    const std::span<const Vector> columns = input.columns;
    const auto key_columns = columns.first(group_by_.keys.size());
    const Batch keys{{key_columns.begin(), key_columns.end()}, batch.rows};
    groups_.resize(batch.rows);
    rows_ += batch.rows;
    if (passing_) {
      std::iota(groups_.begin(), groups_.end(), 0);
      accumulate(columns.subspan(key_columns.size()), batch.rows);
      return flush(keys);
    }
    if (!key_columns.empty()) {
      table_.find_or_add(keys, groups_);
    }
    accumulate(columns.subspan(key_columns.size()), key_columns.empty() ? 1 : table_.size());
    reserve_memory();
    if (mode_ == Mode::hash) {
      const auto keys_seen = static_cast<double>(table_.size());
      passing_ = table_.size() >= trial_batches * context_.batch_rows &&
                 keys_seen > useless_share_of_new_keys * static_cast<double>(rows_);
      if (passing_ || table_.size() >= most_partial_batches * context_.batch_rows ||
          memory_.bytes() > most_task_bytes(context_)) {
        flush(take_keys());
      }
    }
  }

  void end_split() override {
    if (mode_ != Mode::hash) {
      const Batch keys = take_keys();
      // A task with further splits has only a part of a large result.
      if (std::exchange(first_split_, false) && keys.rows > 1 && keys.rows <= most_sorted_groups) {
        flush_sorted(keys);
      } else {
        flush(keys);
      }
    }
    PassingOperator::end_split();
  }

  void finish() override {
    if (mode_ == Mode::hash && rows_ > 0) {
      flush(take_keys());
    }
  }

  Footprint footprint() const override { return {memory_.bytes()}; }

 private:
  void accumulate(std::span<const Vector> arguments, size_t groups) {
    for (size_t call = 0; call < states_.size(); ++call) {
      Accumulator& states = *states_[call];
      states.resize(groups);
      const size_t count = mode_ == Mode::merge_partial ? 1 : group_by_.aggregates[call].arguments.size();
      if (mode_ == Mode::merge_partial) {
        states.merge(arguments.front(), groups_);
      } else {
        states.update(arguments.first(count), groups_);
      }
      arguments = arguments.subspan(count);
    }
  }

  Batch take_keys() { return group_by_.keys.empty() ? Batch{.rows = 1} : table_.finish(); }

  Batch results(const Batch& keys, size_t begin, size_t count) const {
    Batch batch = keys.slice(begin, count);
    for (const auto& states : states_) {
      states->resize(keys.rows);
      batch.columns.push_back(mode_ == Mode::hash ? states->partial(begin, count)
                                                  : states->finish(begin, count));
    }
    return batch;
  }

  void flush(const Batch& keys) {
    for (size_t begin = 0; begin < keys.rows && wants_more(); begin += context_.batch_rows) {
      context_.throw_if_cancelled();
      emit(results(keys, begin, std::min(context_.batch_rows, keys.rows - begin)));
    }
    reset();
  }

  void flush_sorted(const Batch& keys) {
    const std::vector<SortOrder> orders(keys.columns.size());
    emit(results(keys, 0, keys.rows).select(EncodedKeys(keys.columns, orders, keys.rows).sorted_rows()));
    reset();
  }

  void reset() {
    states_.clear();
    for (const BoundAggregate& function : functions_) {
      const bool is_whole = mode_ == Mode::complete && function.make_whole_accumulator;
      states_.push_back(is_whole ? function.make_whole_accumulator() : function.make_accumulator());
    }
    rows_ = 0;
    reserve_memory();
  }

  void reserve_memory() {
    size_t bytes = table_.bytes();
    for (const auto& states : states_) {
      bytes += states->bytes();
    }
    memory_.resize(bytes);
  }

  const GroupBy& group_by_;
  Mode mode_;
  const StatementContext& context_;
  std::optional<Evaluator> inputs_;
  std::vector<BoundAggregate> functions_;
  KeyTable table_;
  std::vector<std::unique_ptr<Accumulator>> states_;
  /// For each row of the batch at hand. Without keys it stays all 0.
  std::vector<uint32_t> groups_;
  /// Since the last flush.
  size_t rows_ = 0;
  /// Nearly all keys were new, so each row goes on as a group of its own.
  bool passing_ = false;
  bool first_split_ = true;
  Reservation memory_;
};

}  // namespace

OperatorPtr make_aggregation(const PhysicalGroupBy& aggregation, const OperatorSite& site) {
  return std::make_unique<AggregationOperator>(aggregation, site);
}

}  // namespace hq
