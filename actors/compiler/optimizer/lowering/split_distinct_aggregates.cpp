#include <algorithm>
#include <utility>

#include "actors/compiler/optimizer/lowering/empty_aggregates.hpp"
#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"

// The lower GroupBy makes the arguments distinct within each group, and the upper one aggregates them. When
// aggregates differ in what they make distinct, an Expand first gives each set of arguments its own copy of
// every row, with NULL for the others' arguments, which aggregates pass over.
namespace hq {
namespace {

bool needs_distinct(const AggregateCall& call) {
  return call.distinct && call.function != "min" && call.function != "max";
}

/// A later argument that is constant is a parameter, as the fraction of `percentile` is, and must stay one.
bool is_parameter(const AggregateCall& call, size_t argument) {
  return argument > 0 && call.arguments[argument]->is_constant();
}

/// The arguments of the aggregates that see the same copy of the rows.
struct Variant {
  bool distinct = false;
  std::vector<Projection> arguments;
};

class DistinctSplit {
 public:
  DistinctSplit(const Plan& node, Optimization& optimization)
      : group_(*node.as<GroupBy>()), input_(node.inputs.front()), optimization_(optimization) {}

  PlanPtr split() {
    for (const AggregateCall& call : group_.aggregates) {
      AggregateCall& moved = calls_.emplace_back(call);
      moved.distinct = needs_distinct(call);
      move_arguments(moved, variant_for(moved));
    }
    return variants_.size() == 1 ? split_one() : split_several();
  }

 private:
  Variant& variant_for(const AggregateCall& call) {
    ExprSet wanted;
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      if (!is_parameter(call, i)) {
        wanted.insert(call.arguments[i]);
      }
    }
    const auto is_wanted = [&](const Projection& argument) { return wanted.contains(argument.expr); };
    const auto found = std::ranges::find_if(variants_, [&](const Variant& variant) {
      return variant.distinct == call.distinct &&
             (!call.distinct || (variant.arguments.size() == wanted.size() &&
                                 std::ranges::all_of(variant.arguments, is_wanted)));
    });
    return found != variants_.end() ? *found : variants_.emplace_back(Variant{call.distinct});
  }

  /// Makes the call read columns of its variant.
  void move_arguments(AggregateCall& call, Variant& variant) {
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      if (is_parameter(call, i)) {
        continue;
      }
      ExprPtr& argument = call.arguments[i];
      auto found = std::ranges::find_if(
          variant.arguments, [&](const Projection& known) { return same_expr(*known.expr, *argument); });
      if (found == variant.arguments.end()) {
        const std::string name = argument->is_column() ? argument->name : "_argument";
        found = variant.arguments.insert(found, {optimization_.new_column(name, argument->type), argument});
      }
      argument = make_column(found->column);
    }
  }

  std::vector<Column> key_columns() const {
    std::vector<Column> columns;
    for (const Projection& key : group_.keys) {
      columns.push_back(key.column);
    }
    return columns;
  }

  /// The keys and all arguments.
  std::vector<Projection> computed() const {
    std::vector<Projection> projections = group_.keys;
    for (const Variant& variant : variants_) {
      projections.insert(projections.end(), variant.arguments.begin(), variant.arguments.end());
    }
    return projections;
  }

  PlanPtr split_one() {
    for (AggregateCall& call : calls_) {
      call.distinct = false;
    }
    if (!variants_.front().distinct) {
      return make_plan(GroupBy{pass_on(key_columns()), calls_}, {make_plan(Select{computed()}, {input_})});
    }
    return make_plan(GroupBy{pass_on(key_columns()), calls_}, {make_plan(GroupBy{computed()}, {input_})});
  }

  /// The keys, the variant's number, and the arguments, of which each is NULL but in its own variant.
  PlanPtr expanded(const Column& number) {
    Expand expand{key_columns(), std::vector<std::vector<ExprPtr>>(variants_.size())};
    Select before{group_.keys};
    for (size_t i = 0; i < variants_.size(); ++i) {
      for (const Column& key : expand.columns) {
        expand.variants[i].push_back(make_column(key));
      }
      expand.variants[i].push_back(make_int(static_cast<int32_t>(i)));
    }
    expand.columns.push_back(number);
    for (size_t owner = 0; owner < variants_.size(); ++owner) {
      for (const auto& [column, expr] : variants_[owner].arguments) {
        const Column value = optimization_.new_column(column.name, column.type);
        before.projections.push_back({value, expr});
        expand.columns.push_back(column);
        for (size_t i = 0; i < variants_.size(); ++i) {
          expand.variants[i].push_back(i == owner ? make_column(value) : make_null(column.type));
        }
      }
    }
    return make_plan(std::move(expand), {make_plan(std::move(before), {input_})});
  }

  PlanPtr split_several() {
    const StatementContext& context = optimization_.context();
    const Column number = optimization_.new_column("_variant", TypeKind::integer);
    GroupBy lower{pass_on(key_columns())};
    GroupBy upper = lower;
    lower.keys.push_back({number, make_column(number)});
    ExprPtr is_plain;
    for (size_t i = 0; i < variants_.size(); ++i) {
      if (!variants_[i].distinct) {
        is_plain = make_test("=", {make_column(number), make_int(static_cast<int32_t>(i))});
        continue;
      }
      for (const Projection& argument : variants_[i].arguments) {
        lower.keys.push_back({argument.column, make_column(argument.column)});
      }
    }
    std::vector<Projection> results;
    for (AggregateCall call : calls_) {
      if (std::exchange(call.distinct, false)) {
        upper.aggregates.push_back(std::move(call));
        continue;
      }
      const Column result = call.column;
      call.column = optimization_.new_column(result.name, result.type);
      const Column picked = optimization_.new_column(result.name, result.type);
      const ExprPtr own = make_choice(is_plain, make_column(call.column), make_null(result.type), context);
      upper.aggregates.push_back({picked, "$any_value", {own}});
      results.push_back({result, group_.keys.empty()
                                     ? or_result_of_no_rows(make_column(picked), call, context)
                                     : make_column(picked)});
      lower.aggregates.push_back(std::move(call));
    }
    return extended(make_plan(std::move(upper), {make_plan(std::move(lower), {expanded(number)})}), results);
  }

  const GroupBy& group_;
  PlanPtr input_;
  Optimization& optimization_;
  std::vector<Variant> variants_;
  /// The aggregates, reading the columns of their variants.
  std::vector<AggregateCall> calls_;
};

}  // namespace

PlanPtr split_distinct_aggregates(const PlanPtr& plan, Optimization& optimization) {
  return rewrite_plan(plan, [&](const PlanPtr& node) -> PlanPtr {
    const auto* group = node->as<GroupBy>();
    if (group == nullptr || std::ranges::none_of(group->aggregates, &AggregateCall::distinct)) {
      return nullptr;
    }
    return DistinctSplit(*node, optimization).split();
  });
}

}  // namespace hq
