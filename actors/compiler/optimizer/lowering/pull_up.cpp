#include "actors/compiler/optimizer/lowering/pull_up.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "actors/compiler/optimizer/lowering/empty_aggregates.hpp"
#include "actors/compiler/optimizer/lowering/per_key.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"

namespace hq {
namespace {

/// For each outer row, the correlated plan gave the rows of `plan` that meet `conditions`.
struct Pulled {
  PlanPtr plan;
  Conditions conditions;
};

/// The same, where each condition reads no column of the plan, or is `outer expression = key`.
struct Keyed : Pulled {
  std::vector<Column> keys;
};

/// A subquery that aggregates all its rows into one. After a left outer join with `groups`, its columns are
/// `values`, if it has a row at all, which `present` tells.
struct Aggregated {
  Pulled groups;
  Substitution values;
  Conditions present;
};

class PullUp {
 public:
  PullUp(const ColumnSet& outer, Optimization& optimization)
      : outer_(outer), optimization_(optimization), context_(optimization.context()) {}

  PlanPtr decorrelate(const Plan& node) {
    Join join = *node.as<Join>();
    join.correlated = false;
    PlanPtr right = node.inputs[1];
    if (join.kind == JoinKind::mark || join.kind == JoinKind::single) {
      if (std::optional<Aggregated> aggregated = as_aggregated(*right)) {
        return join_aggregated(node, std::move(*aggregated));
      }
    }
    while (join.kind == JoinKind::mark && absorb_into_mark(*right, join)) {
      right = right->inputs.front();
    }
    const std::optional<Pulled> pulled = pull(right);
    if (!pulled) {
      return nullptr;
    }
    join.conditions.insert(join.conditions.end(), pulled->conditions.begin(), pulled->conditions.end());
    return make_plan(std::move(join), {node.inputs[0], pulled->plan});
  }

 private:
  bool reads_outer(const std::vector<ExprPtr>& exprs) const {
    return std::ranges::any_of(exprs, [&](const ExprPtr& expr) { return reads_any(*expr, outer_); });
  }

  /// Whether a node stays right when it sees the rows of all outer values, and of none.
  bool is_indifferent(const Plan& plan) const {
    const std::vector<ExprPtr> expressions = expressions_of(plan);
    return !reads_outer(expressions) && all_movable(expressions);
  }

  /// A mark depends on neither the order nor the number of matches.
  bool absorb_into_mark(const Plan& top, Join& join) const {
    if (const auto* limit = top.as<Limit>()) {
      return limit->count > 0 && limit->offset == 0 && join.conditions.empty() && !join.membership;
    }
    const auto* select = top.as<Select>();
    const auto* group = top.as<GroupBy>();
    if (select == nullptr && (group == nullptr || group->keys.empty() || !group->aggregates.empty())) {
      return top.as<Sort>() != nullptr;
    }
    const Substitution definitions = definitions_of(select ? select->projections : group->keys);
    LogicalOperator changed = join;
    bool inlined = true;
    for_each_expr(changed, [&](ExprPtr& expr) {
      expr = inline_columns(expr, definitions, context_);
      inlined = inlined && expr;
    });
    if (inlined) {
      join = std::get<Join>(std::move(changed));
    }
    return inlined;
  }

  std::optional<Pulled> pull(const PlanPtr& plan) {
    if (!tree_reads_any(*plan, outer_)) {
      return Pulled{plan};
    }
    if (plan->as<Limit>()) {
      return pull(limit_as_window(*plan, optimization_));
    }
    if (plan->as<Join>()) {
      return pull_from_join(*plan);
    }
    if (plan->as<Union>()) {
      return pull_from_union(*plan);
    }
    if (const auto* filter = plan->as<Filter>()) {
      std::optional<Pulled> pulled = pull(plan->inputs.front());
      Conditions local;
      if (!pulled || !take_correlated(filter->conditions, *pulled, local)) {
        return std::nullopt;
      }
      pulled->plan = filtered(pulled->plan, std::move(local));
      return pulled;
    }
    const auto* group = plan->as<GroupBy>();
    return group && group->keys.empty() ? std::nullopt : pull_through(*plan);
  }

  /// Sorts conditions into those that go up and those that stay.
  bool take_correlated(const Conditions& conditions, Pulled& pulled, Conditions& local) const {
    for (const ExprPtr& condition : factor_common_terms(conditions)) {
      (reads_any(*condition, outer_) ? pulled.conditions : local).push_back(condition);
    }
    return all_movable(conditions);
  }

  std::optional<Pulled> pull_through(const Plan& plan) {
    std::optional<Pulled> input = is_indifferent(plan) ? pull(plan.inputs.front()) : std::nullopt;
    if (!input) {
      return std::nullopt;
    }
    if (plan.as<GroupBy>() || plan.as<Window>()) {
      const std::optional<Keyed> keyed = with_keys(*input);
      if (!keyed) {
        return std::nullopt;
      }
      return Pulled{apply_per_key(plan.op, keyed->plan, keyed->keys), keyed->conditions};
    }
    const ColumnSet read = columns_of(*make_and(input->conditions));
    std::vector<Column> carried = input->plan->columns;
    std::erase_if(carried, [&](const Column& column) { return !read.contains(column.id); });
    return Pulled{apply_per_key(plan.op, input->plan, carried), input->conditions};
  }

  std::optional<Keyed> with_keys(const Pulled& pulled) {
    const ColumnSet inner = id_set_of(pulled.plan->columns);
    Keyed keyed;
    std::vector<Projection> computed;
    for (const ExprPtr& condition : pulled.conditions) {
      if (!reads_any(*condition, inner)) {
        keyed.conditions.push_back(condition);
        continue;
      }
      ColumnSet outside = columns_of(*condition);
      std::erase_if(outside, [&](ColumnId id) { return inner.contains(id); });
      const std::optional<JoinKey> key = as_join_key(*condition, outside, inner);
      if (!key) {
        return std::nullopt;
      }
      const std::string name = key->right->is_column() ? key->right->name : "_key";
      const Column& column = keyed.keys.emplace_back(optimization_.new_column(name, key->right->type));
      computed.push_back({column, key->right});
      keyed.conditions.push_back(with_arguments(*condition, {key->left, make_column(column)}));
    }
    keyed.plan = extended(pulled.plan, computed);
    return keyed;
  }

  std::optional<Pulled> pull_from_join(const Plan& plan) {
    Join join = *plan.as<Join>();
    // One that is still correlated waits for a domain, which must not hold values that nobody asks for.
    std::optional<Pulled> left = join.correlated ? std::nullopt : pull(plan.inputs[0]);
    const std::optional<Pulled> right = left ? pull(plan.inputs[1]) : std::nullopt;
    if (!right) {
      return std::nullopt;
    }
    const bool from_left = !left->conditions.empty();
    const bool from_right = !right->conditions.empty();
    Pulled pulled{nullptr, std::move(left->conditions)};
    pulled.conditions.insert(pulled.conditions.end(), right->conditions.begin(), right->conditions.end());
    if (join.kind == JoinKind::inner) {
      if (!take_correlated(std::exchange(join.conditions, {}), pulled, join.conditions)) {
        return std::nullopt;
      }
    } else if (!is_indifferent(plan) || (from_left && !is_driven_by_left(join.kind)) ||
               (from_right && join.kind != JoinKind::right_outer) ||
               (from_left && join.kind == JoinKind::single)) {
      // The last could fail for a row that no outer row asks for.
      return std::nullopt;
    }
    pulled.plan = make_plan(std::move(join), {left->plan, right->plan});
    return pulled;
  }

  /// Works when all branches compare the same outer expressions with something of their own.
  std::optional<Pulled> pull_from_union(const Plan& plan) {
    Union all = *plan.as<Union>();
    std::vector<PlanPtr> inputs;
    std::vector<Column> keys;
    Conditions conditions;
    for (const PlanPtr& input : plan.inputs) {
      const std::optional<Pulled> pulled = pull(input);
      const std::optional<Keyed> keyed = pulled ? with_keys(*pulled) : std::nullopt;
      if (!keyed || (!inputs.empty() && keyed->keys.size() != keys.size())) {
        return std::nullopt;
      }
      Substitution as_union_keys;
      for (size_t i = 0; i < keyed->keys.size(); ++i) {
        if (inputs.empty()) {
          keys.push_back(optimization_.new_column(keyed->keys[i].name, keyed->keys[i].type));
        }
        if (keys[i].type != keyed->keys[i].type) {
          return std::nullopt;
        }
        as_union_keys.emplace(keyed->keys[i].id, make_column(keys[i]));
        all.sources[inputs.size()].push_back(keyed->keys[i].id);
      }
      Conditions own;
      for (const ExprPtr& condition : keyed->conditions) {
        own.push_back(substitute(condition, as_union_keys));
      }
      if (!inputs.empty() && !std::ranges::equal(own, conditions, ExprEqual())) {
        return std::nullopt;
      }
      conditions = std::move(own);
      inputs.push_back(keyed->plan);
    }
    all.columns.insert(all.columns.end(), keys.begin(), keys.end());
    return Pulled{make_plan(std::move(all), std::move(inputs)), std::move(conditions)};
  }

  std::optional<Aggregated> as_aggregated(const Plan& plan) {
    if (const auto* group = plan.as<GroupBy>()) {
      std::optional<Pulled> groups = group->keys.empty() ? pull_through(plan) : std::nullopt;
      return groups ? std::optional(with_own_ids(*group, std::move(*groups))) : std::nullopt;
    }
    const auto* limit = plan.as<Limit>();
    const auto* filter = plan.as<Filter>();
    const auto* select = plan.as<Select>();
    if (!filter && !select && !plan.as<Sort>() && !(limit && limit->count > 0 && limit->offset == 0)) {
      return std::nullopt;
    }
    std::optional<Aggregated> result = as_aggregated(*plan.inputs.front());
    if (!result || (!filter && !select)) {
      return result;
    }
    const Substitution below = select ? std::exchange(result->values, {}) : result->values;
    const std::vector<ExprPtr> expressions = expressions_of(plan);
    for (size_t i = 0; i < expressions.size(); ++i) {
      const ExprPtr inlined = inline_columns(expressions[i], below, context_);
      if (!inlined || !is_movable(*inlined)) {
        return std::nullopt;
      }
      if (select) {
        result->values.emplace(select->projections[i].column.id, inlined);
      } else {
        result->present.push_back(inlined);
      }
    }
    return result;
  }

  /// The aggregates' ids are kept for their values after the join, which differ where it finds no group.
  Aggregated with_own_ids(const GroupBy& original, Pulled groups) {
    GroupBy group = *groups.plan->as<GroupBy>();
    Substitution values;
    for (size_t i = 0; i < group.aggregates.size(); ++i) {
      AggregateCall& call = group.aggregates[i];
      call.column = optimization_.new_column(call.column.name, call.column.type);
      values.emplace(original.aggregates[i].column.id,
                     or_result_of_no_rows(make_column(call.column), call, context_));
    }
    groups.plan = make_plan(std::move(group), groups.plan->inputs);
    return {std::move(groups), std::move(values)};
  }

  PlanPtr join_aggregated(const Plan& node, Aggregated subquery) const {
    const Join& join = *node.as<Join>();
    std::vector<Projection> projections;
    for (const ExprPtr& condition : join.conditions) {
      subquery.present.push_back(substitute(condition, subquery.values));
    }
    const ExprPtr found = make_and(std::move(subquery.present));
    if (join.kind == JoinKind::mark) {
      const ExprPtr mark = join.membership ? substitute(join.membership, subquery.values) : make_bool(true);
      projections.push_back({*join.mark, make_choice(found, mark, make_bool(false), context_)});
    } else {
      for (const Column& column : node.inputs[1]->columns) {
        projections.push_back(
            {column, make_choice(found, subquery.values.at(column.id), make_null(column.type), context_)});
      }
    }
    const Join with_groups{JoinKind::left_outer, std::move(subquery.groups.conditions)};
    return extended(make_plan(with_groups, {node.inputs[0], subquery.groups.plan}), projections);
  }

  const ColumnSet& outer_;
  Optimization& optimization_;
  const StatementContext& context_;
};

}  // namespace

PlanPtr pull_up_correlation(const Plan& join, const ColumnSet& outer, Optimization& optimization) {
  return PullUp(outer, optimization).decorrelate(join);
}

}  // namespace hq
