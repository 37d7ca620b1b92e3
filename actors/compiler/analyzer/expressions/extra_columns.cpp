#include "actors/compiler/analyzer/expressions/extra_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace hq {
namespace {

ExprPtr signature_of(const Window& window) {
  std::vector<ExprPtr> keys = window.partition_by;
  for (const SortKey& key : window.order_by) {
    keys.push_back(call_signature(fmt::format("order {} {}", key.ascending, key.nulls_first), {key.expr}));
  }
  return call_signature("window", std::move(keys));
}

ExprPtr signature_of(const WindowCall& call, ExprPtr window) {
  std::vector<ExprPtr> parts = call.arguments;
  parts.push_back(std::move(window));
  return call_signature(fmt::format("{} {} {} {} {} {} {}", call.function, call.distinct, call.by_rows,
                                    static_cast<int>(call.start.kind), call.start.amount,
                                    static_cast<int>(call.end.kind), call.end.amount),
                        std::move(parts));
}

PlanPtr filter_by_terms(PlanPtr input, std::vector<ExprPtr> terms) {
  return terms.empty() ? input : make_plan(Filter{std::move(terms)}, {input});
}

}  // namespace

void ExtraColumns::add_subquery(Join join, PlanPtr subquery) {
  step_of_column_[join.mark ? join.mark->id : subquery->columns.front().id] = steps_.size();
  steps_.push_back({std::move(join), std::move(subquery)});
}

ExprPtr ExtraColumns::add_window_call(Window window, WindowCall call, Analysis& analysis) {
  const ExprPtr keys = signature_of(window);
  const ExprPtr signature = signature_of(call, keys);
  if (!calls_.add(signature)) {
    return call_columns_[calls_.number(signature)];
  }
  if (windows_.add(keys)) {
    window_steps_.push_back(steps_.size());
  }
  size_t& step = window_steps_[windows_.number(keys)];
  if (step == steps_.size() || step < first_step_for(*signature)) {
    step = steps_.size();
    steps_.push_back({std::move(window), nullptr});
  }
  call.column =
      analysis.new_column(call.column.type, fmt::format("{}_window_{}", call.function, call_columns_.size()));
  step_of_column_[call.column.id] = step;
  call_columns_.push_back(make_column(call.column));
  std::get<Window>(steps_[step].op).calls.push_back(std::move(call));
  return call_columns_.back();
}

size_t ExtraColumns::first_step_for(const Expr& expr) const {
  size_t first = 0;
  for (const ColumnId id : columns_of(expr)) {
    if (const auto step = step_of_column_.find(id); step != step_of_column_.end()) {
      first = std::max(first, step->second + 1);
    }
  }
  return first;
}

PlanPtr ExtraColumns::apply(PlanPtr input) const {
  for (const Step& step : steps_) {
    input = step.subquery ? make_plan(step.op, {input, step.subquery}) : make_plan(step.op, {input});
  }
  return input;
}

PlanPtr filter_rows(PlanPtr input, const ExprPtr& condition, const ExtraColumns& extra) {
  std::vector<ExprPtr> early;
  std::vector<ExprPtr> late;
  for (const ExprPtr& term : split_and(condition)) {
    (extra.needed_by(*term) ? late : early).push_back(term);
  }
  return filter_by_terms(extra.apply(filter_by_terms(std::move(input), std::move(early))), std::move(late));
}

}  // namespace hq
