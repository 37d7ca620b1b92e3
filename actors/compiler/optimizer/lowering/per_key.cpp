#include "actors/compiler/optimizer/lowering/per_key.hpp"

#include <algorithm>

#include "actors/compiler/optimizer/plans/editing.hpp"
#include "core/error.hpp"

namespace hq {
namespace {

void add_once(std::vector<Projection>& projections, const Column& key) {
  const auto is_key = [&](const Projection& projection) { return projection.column.id == key.id; };
  if (std::ranges::none_of(projections, is_key)) {
    projections.push_back({key, make_column(key)});
  }
}

void add_key(LogicalOperator& op, const Column& key) {
  if (auto* select = std::get_if<Select>(&op)) {
    add_once(select->projections, key);
  } else if (auto* group = std::get_if<GroupBy>(&op)) {
    add_once(group->keys, key);
  } else if (auto* window = std::get_if<Window>(&op)) {
    window->partition_by.push_back(make_column(key));
  } else if (auto* expand = std::get_if<Expand>(&op);
             expand && !id_set_of(expand->columns).contains(key.id)) {
    expand->columns.push_back(key);
    for (std::vector<ExprPtr>& variant : expand->variants) {
      variant.push_back(make_column(key));
    }
  } else if (std::holds_alternative<Script>(op)) {
    throw unsupported("TRANSFORM in a correlated subquery");
  }
}

/// A plan that also outputs the columns by which its rows were sorted.
struct Ordered {
  PlanPtr plan;
  std::vector<Column> columns;
  std::vector<SortKey> keys;
};

Ordered expose_order(const PlanPtr& plan, bool keep_sort, Optimization& optimization) {
  if (const auto* sort = plan->as<Sort>()) {
    Ordered ordered;
    std::vector<Projection> computed;
    for (const SortKey& key : sort->keys) {
      const Column& column = ordered.columns.emplace_back(optimization.new_column("_order", key.expr->type));
      computed.push_back({column, key.expr});
      ordered.keys.push_back({make_column(column), key.ascending, key.nulls_first});
    }
    ordered.plan = extended(plan->inputs.front(), computed);
    if (keep_sort) {
      ordered.plan = make_plan(Sort{ordered.keys, sort->distribute_by, sort->total}, {ordered.plan});
    }
    return ordered;
  }
  if (!plan->as<Select>() && !plan->as<Filter>() && !plan->as<Limit>()) {
    return {plan};
  }
  Ordered ordered = expose_order(plan->inputs.front(), keep_sort || plan->as<Limit>(), optimization);
  ordered.plan = apply_per_key(plan->op, ordered.plan, ordered.columns);
  return ordered;
}

ExprPtr row_number_constant(uint64_t number) {
  return make_int(static_cast<int32_t>(std::min<uint64_t>(number, INT32_MAX)));
}

}  // namespace

PlanPtr apply_per_key(LogicalOperator op, PlanPtr input, std::span<const Column> keys) {
  for (const Column& key : keys) {
    add_key(op, key);
  }
  return make_plan(std::move(op), {std::move(input)});
}

PlanPtr limit_as_window(const Plan& limit, Optimization& optimization) {
  const auto& [offset, count] = *limit.as<Limit>();
  Ordered input = expose_order(limit.inputs.front(), false, optimization);
  const Column number = optimization.new_column("_row_number", TypeKind::integer);
  const WindowCall call{.column = number,
                        .function = "row_number",
                        .by_rows = true,
                        .end = {FrameBound::Kind::unbounded_following}};
  const uint64_t last = offset + std::min(count, UINT64_MAX - offset);
  Conditions range = {make_test("<=", {make_column(number), row_number_constant(last)})};
  if (offset > 0) {
    range.push_back(make_test(">", {make_column(number), row_number_constant(offset)}));
  }
  return filtered(make_plan(Window{{}, std::move(input.keys), {call}}, {input.plan}), std::move(range));
}

}  // namespace hq
