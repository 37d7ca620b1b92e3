#include "actors/compiler/optimizer/plans/properties.hpp"

#include <algorithm>

#include "actors/compiler/optimizer/expressions/analysis.hpp"

namespace hq {
namespace {

/// The input columns that `projections` pass on as `columns`.
ColumnSet sources_of(std::span<const Projection> projections, const ColumnSet& columns) {
  ColumnSet sources;
  for (const Projection& projection : projections) {
    if (projection.expr->is_column() && columns.contains(projection.column.id)) {
      sources.insert(projection.expr->column);
    }
  }
  return sources;
}

}  // namespace

void for_each_node(const Plan& plan, const std::function<void(const Plan&)>& visit) {
  visit(plan);
  for (const PlanPtr& input : plan.inputs) {
    for_each_node(*input, visit);
  }
}

std::vector<PlanPtr> roots_of(const StatementPlan& statement) {
  return statement.result ? std::vector{statement.result} : statement.sinks;
}

std::vector<PlanPtr> trees_of(const StatementPlan& statement) {
  std::vector<PlanPtr> trees = roots_of(statement);
  for (const SharedPlan& shared : statement.shared) {
    trees.push_back(shared.plan);
  }
  return trees;
}

void count_shared_reads(const Plan& plan, std::vector<size_t>& reads) {
  for_each_node(plan, [&](const Plan& node) {
    if (const auto* read = node.as<SharedRead>()) {
      ++reads[read->index];
    }
  });
}

std::vector<ExprPtr> expressions_of(const Plan& plan) {
  if (const auto* scan = plan.as<TableScan>()) {
    // Spares a copy of its partitions.
    return scan->filters;
  }
  std::vector<ExprPtr> expressions;
  LogicalOperator op = plan.op;
  for_each_expr(op, [&](ExprPtr& expr) { expressions.push_back(expr); });
  return expressions;
}

ColumnSet outer_columns(const Plan& plan) {
  ColumnSet outer;
  if (plan.as<TableScan>()) {
    return outer;
  }
  for (const ExprPtr& expr : expressions_of(plan)) {
    collect_columns(*expr, outer);
  }
  for (const PlanPtr& input : plan.inputs) {
    for (const Column& column : input->columns) {
      outer.erase(column.id);
    }
  }
  for (const PlanPtr& input : plan.inputs) {
    outer.merge(outer_columns(*input));
  }
  if (const auto* join = plan.as<Join>(); join != nullptr && join->correlated) {
    for (const Column& column : plan.inputs.front()->columns) {
      outer.erase(column.id);
    }
  }
  return outer;
}

bool tree_reads_any(const Plan& plan, const ColumnSet& columns) {
  return std::ranges::any_of(expressions_of(plan),
                             [&](const ExprPtr& expr) { return reads_any(*expr, columns); }) ||
         std::ranges::any_of(plan.inputs,
                             [&](const PlanPtr& input) { return tree_reads_any(*input, columns); });
}

bool is_unique_on(const Plan& plan, const ColumnSet& columns, std::span<const SharedPlan> shared) {
  if (const auto* group = plan.as<GroupBy>()) {
    return std::ranges::all_of(group->keys, [&](const Projection& key) {
      return key.expr->is_constant() || columns.contains(key.column.id);
    });
  }
  if (const auto* select = plan.as<Select>()) {
    return is_unique_on(*plan.inputs.front(), sources_of(select->projections, columns), shared);
  }
  if (const auto* values = plan.as<Values>()) {
    return values->rows.rows <= 1;
  }
  if (const auto* read = plan.as<SharedRead>()) {
    ColumnSet sources;
    for (size_t i = 0; i < read->columns.size(); ++i) {
      if (columns.contains(read->columns[i].id)) {
        sources.insert(read->sources[i]);
      }
    }
    return is_unique_on(*shared[read->index].plan, sources, shared);
  }
  if (const auto* limit = plan.as<Limit>(); limit != nullptr && limit->count <= 1) {
    return true;
  }
  const auto* join = plan.as<Join>();
  const bool repeats_no_row = plan.as<Filter>() || plan.as<Sort>() || plan.as<Limit>() || plan.as<Window>() ||
                              (join && (!outputs_right(join->kind) || join->kind == JoinKind::single));
  return repeats_no_row && is_unique_on(*plan.inputs.front(), columns, shared);
}

std::vector<JoinKey> join_keys_of(const Plan& join) {
  const ColumnSet left = id_set_of(join.inputs[0]->columns);
  const ColumnSet right = id_set_of(join.inputs[1]->columns);
  std::vector<JoinKey> keys;
  for (const ExprPtr& condition : join.as<Join>()->conditions) {
    if (const auto key = as_join_key(*condition, left, right); key && is_movable(*condition)) {
      keys.push_back(*key);
    }
  }
  return keys;
}

}  // namespace hq
