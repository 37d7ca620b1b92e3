#pragma once

#include <functional>
#include <span>
#include <vector>

#include "actors/messages/statement_plan.hpp"

// What can be told about a plan without running it.
namespace hq {

/// Visits a node, then those below it.
void for_each_node(const Plan& plan, const std::function<void(const Plan&)>& visit);

/// The result, or the sinks.
std::vector<PlanPtr> roots_of(const StatementPlan& statement);
/// The roots and the shared plans.
std::vector<PlanPtr> trees_of(const StatementPlan& statement);

/// How many SharedReads below `plan` read each shared plan: adds them to `reads`.
void count_shared_reads(const Plan& plan, std::vector<size_t>& reads);

/// Those of the node itself.
std::vector<ExprPtr> expressions_of(const Plan& plan);

/// The columns of queries further out that a tree reads.
ColumnSet outer_columns(const Plan& plan);

/// Whether any expression in a tree reads one of `columns`.
bool tree_reads_any(const Plan& plan, const ColumnSet& columns);

/// Whether no two rows can agree in all of `columns`. With no columns: whether there is one row at most.
bool is_unique_on(const Plan& plan, const ColumnSet& columns, std::span<const SharedPlan> shared);

/// Whether each left row goes on or not by its own matches, and nothing else comes of the right side's rows.
constexpr bool is_driven_by_left(JoinKind kind) {
  return kind != JoinKind::right_outer && kind != JoinKind::full_outer;
}

/// Whether the join outputs the columns of its right side.
constexpr bool outputs_right(JoinKind kind) {
  return kind != JoinKind::semi && kind != JoinKind::anti && kind != JoinKind::mark;
}

/// The conditions of a Join node that a hash table can serve.
std::vector<JoinKey> join_keys_of(const Plan& join);

}  // namespace hq
