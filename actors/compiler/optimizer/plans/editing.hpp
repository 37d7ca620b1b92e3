#pragma once

#include <functional>
#include <span>
#include <vector>

#include "actors/compiler/optimizer/expressions/rewriting.hpp"
#include "actors/messages/logical_plan.hpp"

// Makes changed copies of plan nodes. Where nothing changes, each returns the node that it was given.
namespace hq {

using PlanChange = std::function<PlanPtr(const PlanPtr&)>;

/// The same operator on other inputs.
PlanPtr with_inputs(const PlanPtr& plan, std::vector<PlanPtr> inputs);
PlanPtr change_inputs(const PlanPtr& plan, const PlanChange& change);

/// Rebuilds a tree from the leaves up. `change` returns a replacement or null.
PlanPtr rewrite_plan(const PlanPtr& plan, const PlanChange& change);

/// Replaces each expression of one node.
PlanPtr change_expressions(const PlanPtr& plan, const std::function<ExprPtr(const ExprPtr&)>& change);

/// Replaces the conditions of a Filter, a Join or a TableScan. A Filter that is left with none goes.
PlanPtr change_conditions(const PlanPtr& plan, const std::function<Conditions(const Conditions&)>& change);

/// `plan` under a Filter, if there are conditions.
PlanPtr filtered(PlanPtr plan, Conditions conditions);

/// Projections that pass columns on under their own ids.
std::vector<Projection> pass_on(std::span<const Column> columns);

/// `plan` with exactly these of its columns, in this order.
PlanPtr with_output(PlanPtr plan, std::span<const Column> columns);

/// `plan` with more columns.
PlanPtr extended(PlanPtr plan, std::span<const Projection> more);

/// Gives each of `columns` the value of the column of `plan` that `sources` names.
std::vector<Projection> renaming(std::span<const Column> columns, std::span<const ColumnId> sources,
                                 const Plan& plan);

/// A node that outputs only `columns`, which `Plan::columns` allows for some operators.
PlanPtr make_narrow_plan(LogicalOperator op, std::vector<PlanPtr> inputs, std::vector<Column> columns);

/// One row of no columns.
PlanPtr make_single_row();

}  // namespace hq
