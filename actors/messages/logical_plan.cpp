#include "actors/messages/logical_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/overloaded.hpp"

namespace hq {
namespace {

using Columns = std::vector<Column>;

template <class Parts>
Columns followed_by(Columns columns, const Parts& parts) {
  for (const auto& part : parts) {
    columns.push_back(part.column);
  }
  return columns;
}

Columns both(Columns first, const Columns& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Columns join_columns(const Join& join, const Columns& left, const Columns& right) {
  if (join.kind == JoinKind::semi || join.kind == JoinKind::anti) {
    return left;
  }
  return both(left, join.kind == JoinKind::mark ? Columns{*join.mark} : right);
}

Columns output_of(const LogicalOperator& op, const std::vector<PlanPtr>& inputs) {
  return std::visit(
      Overloaded{
          [](const TableScan& scan) { return followed_by({}, scan.reads); },
          [](const Select& select) { return followed_by({}, select.projections); },
          [](const GroupBy& group) { return followed_by(followed_by({}, group.keys), group.aggregates); },
          [](const FileSink&) { return Columns(); },
          [&](const LateralView& view) { return both(inputs[0]->columns, view.generated); },
          [&](const Window& window) { return followed_by(inputs[0]->columns, window.calls); },
          [&](const Join& join) { return join_columns(join, inputs[0]->columns, inputs[1]->columns); },
          [&](const auto& other) {
            if constexpr (requires { other.columns; }) {
              return other.columns;
            } else {
              return inputs[0]->columns;
            }
          },
      },
      op);
}

/// Walks whatever holds expressions.
struct ExprWalker {
  const std::function<void(ExprPtr&)>& visit;

  void operator()(ExprPtr& expr) const {
    if (expr) {
      visit(expr);
    }
  }
  template <class Part>
  void operator()(std::vector<Part>& parts) const {
    for (Part& part : parts) {
      (*this)(part);
    }
  }
  template <class... Parts>
  void each(Parts&... parts) const {
    ((*this)(parts), ...);
  }

  void operator()(Projection& projection) const { each(projection.expr); }
  void operator()(SortKey& key) const { each(key.expr); }
  void operator()(AggregateCall& call) const { each(call.arguments); }
  void operator()(WindowCall& call) const { each(call.arguments); }

  void operator()(TableScan& scan) const { each(scan.filters); }
  void operator()(Filter& filter) const { each(filter.conditions); }
  void operator()(Select& select) const { each(select.projections); }
  void operator()(Expand& expand) const { each(expand.variants); }
  void operator()(LateralView& view) const { each(view.arguments); }
  void operator()(Window& window) const { each(window.partition_by, window.order_by, window.calls); }
  void operator()(Script& script) const { each(script.arguments); }
  void operator()(GroupBy& group) const { each(group.keys, group.aggregates); }
  void operator()(Join& join) const { each(join.conditions, join.membership); }
  void operator()(Sort& sort) const { each(sort.keys, sort.distribute_by); }
  void operator()(FileSink& sink) const { each(sink.values, sink.partition_values, sink.bucket); }
  void operator()(Values&) const {}
  void operator()(SharedRead&) const {}
  void operator()(Union&) const {}
  void operator()(Limit&) const {}
};

bool reads_some_of(const Expr& expr, const ColumnSet& columns) {
  return reads_only(expr, columns) && !reads_only(expr, {});
}

}  // namespace

TreeExtent extent_over(std::span<const PlanPtr> inputs, size_t columns) {
  constexpr size_t max_height = 5 * max_nesting;
  // About 500 MB, since each node lists its columns.
  constexpr size_t max_size = 10'000'000;
  uint32_t height = 0;
  size_t size = std::max<size_t>(columns, 1);
  for (const PlanPtr& input : inputs) {
    height = std::max(height, input->extent.height);
    size += input->extent.size;
  }
  if (height >= max_height) {
    throw semantic_error(
        fmt::format("The query needs more than {} operators one after another. Store a part of it in a table",
                    max_height));
  }
  if (size > max_size) {
    throw semantic_error(fmt::format(
        "The query's operators have more than {} columns in all. Store a part of it in a table", max_size));
  }
  return {height + 1, static_cast<uint32_t>(size)};
}

PlanPtr make_plan(LogicalOperator op, std::vector<PlanPtr> inputs) {
  Columns columns = output_of(op, inputs);
  return std::make_shared<const Plan>(Plan{std::move(op), std::move(inputs), std::move(columns)});
}

void for_each_expr(LogicalOperator& op, const std::function<void(ExprPtr&)>& visit) {
  std::visit(ExprWalker{visit}, op);
}

std::optional<JoinKey> as_join_key(const Expr& condition, const ColumnSet& left, const ColumnSet& right) {
  if (!condition.is_call("=") && !condition.is_call("<=>")) {
    return {};
  }
  for (const size_t first : {0, 1}) {
    const ExprPtr& a = condition.arguments[first];
    const ExprPtr& b = condition.arguments[1 - first];
    if (reads_some_of(*a, left) && reads_some_of(*b, right)) {
      return JoinKey{a, b, condition.is_call("<=>")};
    }
  }
  return {};
}

}  // namespace hq
