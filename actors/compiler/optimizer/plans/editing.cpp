#include "actors/compiler/optimizer/plans/editing.hpp"

#include <algorithm>

namespace hq {

PlanPtr with_inputs(const PlanPtr& plan, std::vector<PlanPtr> inputs) {
  return inputs == plan->inputs ? plan : make_plan(plan->op, std::move(inputs));
}

PlanPtr change_inputs(const PlanPtr& plan, const PlanChange& change) {
  std::vector<PlanPtr> inputs;
  inputs.reserve(plan->inputs.size());
  for (const PlanPtr& input : plan->inputs) {
    inputs.push_back(change(input));
  }
  return with_inputs(plan, std::move(inputs));
}

PlanPtr rewrite_plan(const PlanPtr& plan, const PlanChange& change) {
  const PlanPtr node = change_inputs(plan, [&](const PlanPtr& input) { return rewrite_plan(input, change); });
  const PlanPtr replacement = change(node);
  return replacement ? replacement : node;
}

PlanPtr change_expressions(const PlanPtr& plan, const std::function<ExprPtr(const ExprPtr&)>& change) {
  LogicalOperator op = plan->op;
  bool changed = false;
  for_each_expr(op, [&](ExprPtr& expr) {
    ExprPtr replacement = change(expr);
    changed = changed || replacement != expr;
    expr = std::move(replacement);
  });
  return changed ? make_narrow_plan(std::move(op), plan->inputs, plan->columns) : plan;
}

PlanPtr change_conditions(const PlanPtr& plan, const std::function<Conditions(const Conditions&)>& change) {
  const auto replace = [&]<class Operator>(const Operator& op, Conditions Operator::* member) {
    Conditions conditions = change(op.*member);
    if (conditions == op.*member) {
      return plan;
    }
    Operator changed = op;
    changed.*member = std::move(conditions);
    return make_narrow_plan(std::move(changed), plan->inputs, plan->columns);
  };
  if (const auto* filter = plan->as<Filter>()) {
    const PlanPtr changed = replace(*filter, &Filter::conditions);
    return changed->as<Filter>()->conditions.empty() ? plan->inputs.front() : changed;
  }
  if (const auto* join = plan->as<Join>()) {
    return replace(*join, &Join::conditions);
  }
  if (const auto* scan = plan->as<TableScan>()) {
    return replace(*scan, &TableScan::filters);
  }
  return plan;
}

PlanPtr filtered(PlanPtr plan, Conditions conditions) {
  return conditions.empty() ? plan : make_plan(Filter{std::move(conditions)}, {std::move(plan)});
}

std::vector<Projection> pass_on(std::span<const Column> columns) {
  std::vector<Projection> projections;
  projections.reserve(columns.size());
  for (const Column& column : columns) {
    projections.push_back({column, make_column(column)});
  }
  return projections;
}

PlanPtr with_output(PlanPtr plan, std::span<const Column> columns) {
  if (std::ranges::equal(plan->columns, columns, {}, &Column::id, &Column::id)) {
    return plan;
  }
  const double rows = plan->rows;
  return std::make_shared<const Plan>(
      Plan{Select{pass_on(columns)}, {std::move(plan)}, {columns.begin(), columns.end()}, rows});
}

PlanPtr extended(PlanPtr plan, std::span<const Projection> more) {
  if (more.empty()) {
    return plan;
  }
  Select select{pass_on(plan->columns)};
  select.projections.insert(select.projections.end(), more.begin(), more.end());
  return make_plan(std::move(select), {std::move(plan)});
}

std::vector<Projection> renaming(std::span<const Column> columns, std::span<const ColumnId> sources,
                                 const Plan& plan) {
  const Substitution available = definitions_of(pass_on(plan.columns));
  std::vector<Projection> projections;
  for (size_t i = 0; i < columns.size(); ++i) {
    projections.push_back({columns[i], available.at(sources[i])});
  }
  return projections;
}

PlanPtr make_narrow_plan(LogicalOperator op, std::vector<PlanPtr> inputs, std::vector<Column> columns) {
  return std::make_shared<const Plan>(Plan{std::move(op), std::move(inputs), std::move(columns)});
}

PlanPtr make_single_row() {
  return make_plan(Values{.rows = {.rows = 1}});
}

}  // namespace hq
