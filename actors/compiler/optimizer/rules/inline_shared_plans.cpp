#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/cloning.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"

namespace hq {
namespace {

/// Whether a plan is better run again, with each reader's filters and columns, than kept in memory.
bool only_scans(const Plan& plan) {
  if (plan.as<Select>() || plan.as<Filter>()) {
    return all_movable(expressions_of(plan)) && only_scans(*plan.inputs.front());
  }
  return plan.as<TableScan>() || plan.as<Values>();
}

PlanPtr copy_for(const SharedRead& read, const PlanPtr& shared, Optimization& optimization) {
  const PlanPtr copy = clone_plan(shared, optimization);
  const std::vector<Projection> outputs = renaming(shared->columns, ids_of(copy->columns), *copy);
  const Substitution copies = definitions_of(outputs);
  Select select;
  for (size_t i = 0; i < read.columns.size(); ++i) {
    select.projections.push_back({read.columns[i], copies.at(read.sources[i])});
  }
  return make_plan(std::move(select), {copy});
}

}  // namespace

void inline_shared_plans(Optimization& optimization) {
  const std::vector<SharedPlan>& shared = optimization.statement().shared;
  if (shared.empty()) {
    return;
  }
  std::vector<size_t> reads(shared.size());
  for (const PlanPtr& tree : trees_of(optimization.statement())) {
    count_shared_reads(*tree, reads);
  }
  optimization.rewrite_trees([&](const PlanPtr& tree) {
    return rewrite_plan(tree, [&](const PlanPtr& node) -> PlanPtr {
      const auto* read = node->as<SharedRead>();
      if (read == nullptr) {
        return nullptr;
      }
      const auto& [plan, streamed] = shared[read->index];
      if (reads[read->index] == 1) {
        return make_plan(Select{renaming(read->columns, read->sources, *plan)}, {plan});
      }
      return !streamed && only_scans(*plan) ? copy_for(*read, plan, optimization) : nullptr;
    });
  });
  arrange_shared_plans(optimization);
}

}  // namespace hq
