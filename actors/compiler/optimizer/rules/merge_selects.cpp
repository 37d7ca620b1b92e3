#include <algorithm>

#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"

namespace hq {
namespace {

/// A plan in which other columns stand for some of the original's.
struct Renamed {
  PlanPtr plan;
  Substitution replacements;
};

bool only_renames(const Select& select) {
  return std::ranges::all_of(select.projections,
                             [](const Projection& projection) { return projection.expr->is_column(); });
}

/// One Select for two that follow each other, or the upper one as it is.
PlanPtr merged_with_input(const PlanPtr& plan, const StatementContext& context) {
  const auto* upper = plan->as<Select>();
  const auto* lower = upper ? plan->inputs.front()->as<Select>() : nullptr;
  if (lower == nullptr) {
    return plan;
  }
  const Substitution definitions = definitions_of(lower->projections);
  Select merged = *upper;
  ColumnSet computed_once;
  for (Projection& projection : merged.projections) {
    for (const ColumnId id : columns_of(*projection.expr)) {
      if (definitions.at(id)->kind == ExprKind::call && !computed_once.insert(id).second) {
        return plan;
      }
    }
    projection.expr = inline_columns(projection.expr, definitions, context);
    if (!projection.expr) {
      return plan;
    }
  }
  return make_plan(std::move(merged), plan->inputs.front()->inputs);
}

PlanPtr reading(const Plan& plan, std::vector<PlanPtr> inputs, const Substitution& replacements) {
  LogicalOperator op = plan.op;
  for_each_expr(op, [&](ExprPtr& expr) { expr = substitute(expr, replacements); });
  if (auto* all = std::get_if<Union>(&op)) {
    for (std::vector<ColumnId>& sources : all->sources) {
      for (ColumnId& source : sources) {
        const auto found = replacements.find(source);
        source = found == replacements.end() ? source : found->second->column;
      }
    }
  }
  return make_plan(std::move(op), std::move(inputs));
}

Renamed merge(const PlanPtr& plan, const StatementContext& context) {
  std::vector<PlanPtr> inputs;
  Substitution replacements;
  for (const PlanPtr& input : plan->inputs) {
    Renamed renamed = merge(input, context);
    inputs.push_back(std::move(renamed.plan));
    replacements.merge(renamed.replacements);
  }
  const PlanPtr node = inputs == plan->inputs ? plan : reading(*plan, std::move(inputs), replacements);
  if (const auto* select = node->as<Select>(); select != nullptr && only_renames(*select)) {
    return {node->inputs.front(), definitions_of(select->projections)};
  }
  if (node->as<Select>() || node->as<GroupBy>() || node->as<Expand>() || node->as<Union>() ||
      node->as<Script>()) {
    // These name all their output themselves.
    return {merged_with_input(node, context)};
  }
  // An id that is not in the output may be used again above for something else.
  const ColumnSet output = id_set_of(plan->columns);
  std::erase_if(replacements, [&](const auto& entry) { return !output.contains(entry.first); });
  return {node, std::move(replacements)};
}

}  // namespace

PlanPtr merge_selects(const PlanPtr& plan, Optimization& optimization) {
  const auto [merged, replacements] = merge(plan, optimization.context());
  Select output{pass_on(plan->columns)};
  bool renames = false;
  for (Projection& projection : output.projections) {
    projection.expr = substitute(projection.expr, replacements);
    renames = renames || projection.expr->column != projection.column.id;
  }
  if (!renames || plan->as<FileSink>()) {
    return merged;
  }
  return merged_with_input(make_plan(std::move(output), {merged}), optimization.context());
}

}  // namespace hq
