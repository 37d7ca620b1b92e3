#include "actors/compiler/optimizer/lowering/domain_join.hpp"

#include "actors/compiler/optimizer/lowering/empty_aggregates.hpp"
#include "actors/compiler/optimizer/lowering/per_key.hpp"
#include "actors/compiler/optimizer/plans/cloning.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"

namespace hq {
namespace {

/// The rows of a correlated plan for the whole domain. `keys` tell the outer values that each belongs to.
struct Bound {
  PlanPtr plan;
  std::vector<Column> keys;
};

void match_keys(std::span<const Column> left, std::span<const Column> right, Conditions& conditions) {
  for (size_t i = 0; i < left.size(); ++i) {
    conditions.push_back(make_test("<=>", {make_column(left[i]), make_column(right[i])}));
  }
}

/// Lets the join and the domain read one run of the left side, which might not give the same rows twice.
PlanPtr shared_left(const PlanPtr& left, Optimization& optimization) {
  if (left->as<SharedRead>()) {
    return left;
  }
  std::vector<SharedPlan>& shared = optimization.statement().shared;
  shared.push_back({clone_plan(left, optimization)});
  return make_plan(SharedRead{shared.size() - 1, left->columns, ids_of(shared.back().plan->columns)});
}

class DomainJoin {
 public:
  DomainJoin(const PlanPtr& left, const ColumnSet& outer, Optimization& optimization)
      : left_(shared_left(left, optimization)), outer_(outer), optimization_(optimization) {
    for (size_t i = 0; i < left_->columns.size(); ++i) {
      if (outer.contains(left_->columns[i].id)) {
        places_.push_back(i);
        outer_values_.push_back(left_->columns[i]);
      }
    }
  }

  PlanPtr decorrelate(Join join, const PlanPtr& right) {
    const Bound bound = bind(right);
    join.correlated = false;
    match_keys(outer_values_, bound.keys, join.conditions);
    return make_plan(std::move(join), {left_, bound.plan});
  }

 private:
  Bound domain() {
    const PlanPtr rows = clone_plan(left_, optimization_);
    std::vector<Column> keys;
    for (const size_t place : places_) {
      keys.push_back(rows->columns[place]);
    }
    return {make_plan(GroupBy{pass_on(keys)}, {rows}), keys};
  }

  Substitution keys_for_outer_columns(std::span<const Column> keys) const {
    Substitution replacements;
    for (size_t i = 0; i < keys.size(); ++i) {
      replacements.emplace(outer_values_[i].id, make_column(keys[i]));
    }
    return replacements;
  }

  /// An operator that reads `keys` in place of the outer columns.
  LogicalOperator reading(std::span<const Column> keys, LogicalOperator op) const {
    const Substitution replacements = keys_for_outer_columns(keys);
    for_each_expr(op, [&](ExprPtr& expr) { expr = substitute(expr, replacements); });
    return op;
  }

  Bound bind(const PlanPtr& plan) {
    if (!tree_reads_any(*plan, outer_)) {
      Bound values = domain();
      return {make_plan(Join{}, {plan, values.plan}), std::move(values.keys)};
    }
    if (plan->as<Limit>()) {
      return bind(limit_as_window(*plan, optimization_));
    }
    if (const auto* join = plan->as<Join>()) {
      return join->correlated ? bind_subquery(*plan) : bind_join(*plan);
    }
    if (plan->as<Union>()) {
      return bind_union(*plan);
    }
    if (const auto* group = plan->as<GroupBy>(); group != nullptr && group->keys.empty()) {
      return bind_total(*group, bind(plan->inputs.front()));
    }
    Bound input = bind(plan->inputs.front());
    input.plan = apply_per_key(reading(input.keys, plan->op), input.plan, input.keys);
    return input;
  }

  /// An aggregate without keys has a row for the outer values that no input row belongs to as well.
  Bound bind_total(GroupBy group, const Bound& input) {
    std::vector<Projection> results;
    for (AggregateCall& call : group.aggregates) {
      const Column result = call.column;
      call.column = optimization_.new_column(result.name, result.type);
      results.push_back(
          {result, or_result_of_no_rows(make_column(call.column), call, optimization_.context())});
    }
    const PlanPtr groups = apply_per_key(reading(input.keys, std::move(group)), input.plan, input.keys);
    Bound all = domain();
    Join join{JoinKind::left_outer};
    match_keys(all.keys, input.keys, join.conditions);
    all.plan = extended(make_plan(std::move(join), {all.plan, groups}), results);
    return all;
  }

  /// A subquery within this one finds the outer values among the rows that it is joined with.
  Bound bind_subquery(const Plan& plan) {
    const Bound left = bind(plan.inputs[0]);
    const Substitution replacements = keys_for_outer_columns(left.keys);
    const PlanPtr right = rewrite_plan(plan.inputs[1], [&](const PlanPtr& node) {
      return change_expressions(node, [&](const ExprPtr& expr) { return substitute(expr, replacements); });
    });
    return {make_plan(reading(left.keys, plan.op), {left.plan, right}), left.keys};
  }

  Bound bind_join(const Plan& plan) {
    const JoinKind kind = plan.as<Join>()->kind;
    const PlanPtr& left = plan.inputs[0];
    const PlanPtr& right = plan.inputs[1];
    if (is_driven_by_left(kind) && !tree_reads_any(*right, outer_)) {
      const Bound bound = bind(left);
      return {make_plan(reading(bound.keys, plan.op), {bound.plan, right}), bound.keys};
    }
    if ((kind == JoinKind::inner || kind == JoinKind::right_outer) && !tree_reads_any(*left, outer_)) {
      const Bound bound = bind(right);
      return {make_plan(reading(bound.keys, plan.op), {left, bound.plan}), bound.keys};
    }
    const Bound first = bind(left);
    const Bound second = bind(right);
    LogicalOperator op = reading(first.keys, plan.op);
    match_keys(first.keys, second.keys, std::get<Join>(op).conditions);
    const PlanPtr joined = make_plan(std::move(op), {first.plan, second.plan});
    if (kind != JoinKind::full_outer) {
      return {joined, kind == JoinKind::right_outer ? second.keys : first.keys};
    }
    const std::vector<Column> keys = clone_columns(first.keys, optimization_);
    std::vector<Projection> either;
    for (size_t i = 0; i < keys.size(); ++i) {
      either.push_back({keys[i], make_coalesce(make_column(first.keys[i]), make_column(second.keys[i]),
                                               optimization_.context())});
    }
    return {extended(joined, either), keys};
  }

  Bound bind_union(const Plan& plan) {
    Union all = *plan.as<Union>();
    const std::vector<Column> keys = clone_columns(outer_values_, optimization_);
    all.columns.insert(all.columns.end(), keys.begin(), keys.end());
    std::vector<PlanPtr> inputs;
    for (size_t i = 0; i < plan.inputs.size(); ++i) {
      const Bound input = bind(plan.inputs[i]);
      for (const Column& key : input.keys) {
        all.sources[i].push_back(key.id);
      }
      inputs.push_back(input.plan);
    }
    return {make_plan(std::move(all), std::move(inputs)), keys};
  }

  PlanPtr left_;
  const ColumnSet& outer_;
  Optimization& optimization_;
  std::vector<Column> outer_values_;
  /// Where they are among the left side's columns.
  std::vector<size_t> places_;
};

}  // namespace

PlanPtr join_with_domain(const Plan& join, const ColumnSet& outer, Optimization& optimization) {
  return DomainJoin(join.inputs[0], outer, optimization).decorrelate(*join.as<Join>(), join.inputs[1]);
}

}  // namespace hq
