#pragma once

#include "actors/compiler/optimizer/optimization.hpp"

// The passes that optimizer.cpp lists, each in a file of its name. One that takes a tree returns a tree with
// the same rows and at least the same columns, in any order.
namespace hq {

// Lowerings: the executor cannot run a plan without them.

/// Makes the right side of every join independent of the left.
PlanPtr decorrelate(const PlanPtr& plan, Optimization& optimization);
/// Turns DISTINCT aggregates into plain ones over a further GroupBy.
PlanPtr split_distinct_aggregates(const PlanPtr& plan, Optimization& optimization);
/// Drops the shared plans that nobody reads, puts each after those that it reads, and keeps `streamed` only
/// where it still holds.
void arrange_shared_plans(Optimization& optimization);
/// Sets `Plan::rows`.
PlanPtr record_row_estimates(const PlanPtr& plan, Optimization& optimization);

// Rules.

/// Copies a shared plan into its readers when it has only one, or does no more than scan.
void inline_shared_plans(Optimization& optimization);
/// Keeps out of a shared plan the rows that none of its readers wants.
void filter_shared_plans(Optimization& optimization);
/// Computes once an aggregation that a statement has several times, as when it reads a view twice.
void share_aggregations(Optimization& optimization);
/// Reads, computes and carries only the columns that something needs.
void prune_columns(Optimization& optimization);
/// Folds constants and simplifies boolean expressions.
PlanPtr simplify_expressions(const PlanPtr& plan, Optimization& optimization);
/// `(a and b) or (a and c)` becomes `a and (b or c)`.
PlanPtr factor_ors(const PlanPtr& plan, Optimization& optimization);
/// Moves each condition as far down as it can go.
PlanPtr push_predicates(const PlanPtr& plan, Optimization& optimization);
/// A scalar subquery that cannot have two rows needs no check.
PlanPtr single_to_outer_joins(const PlanPtr& plan, Optimization& optimization);
/// A filter on a mark, or on the absence of an outer join's match, makes a semi or anti join.
PlanPtr make_semi_joins(const PlanPtr& plan, Optimization& optimization);
/// An outer join need not make the rows that a later condition drops.
PlanPtr outer_to_inner_joins(const PlanPtr& plan, Optimization& optimization);
/// Removes Selects that only rename, and joins those that follow each other.
PlanPtr merge_selects(const PlanPtr& plan, Optimization& optimization);
/// `(a.x = 1 and b.y = 2) or (a.x = 3 and b.y = 4)` also filters `a` by `x = 1 or x = 3`.
PlanPtr derive_from_ors(const PlanPtr& plan, Optimization& optimization);
/// What holds for one side of a join key also filters the other.
PlanPtr derive_across_joins(const PlanPtr& plan, Optimization& optimization);
/// `a = 1 and b > a` becomes `a = 1 and b > 1`.
PlanPtr propagate_constants(const PlanPtr& plan, Optimization& optimization);
/// Gives each scan all partitions of its table, in place of `prune_partitions`.
PlanPtr list_all_partitions(const PlanPtr& plan, Optimization& optimization);
/// Gives each scan the partitions that its filters accept, and reads no others from the catalog.
PlanPtr prune_partitions(const PlanPtr& plan, Optimization& optimization);
/// Replaces what can have no rows by empty Values.
PlanPtr propagate_empty_results(const PlanPtr& plan, Optimization& optimization);
/// Removes Sorts whose order cannot show in the result.
PlanPtr drop_sorts(const PlanPtr& plan, Optimization& optimization);
/// Moves a Limit down to its Sort, and copies it into unions and outer joins.
PlanPtr push_limits(const PlanPtr& plan, Optimization& optimization);
/// Joins tables in the cheapest order.
PlanPtr order_joins(const PlanPtr& plan, Optimization& optimization);
/// Puts the smaller side of each join into the hash table.
PlanPtr choose_build_sides(const PlanPtr& plan, Optimization& optimization);

}  // namespace hq
