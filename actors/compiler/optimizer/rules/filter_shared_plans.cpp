#include "actors/compiler/optimizer/expressions/simplify.hpp"
#include "actors/compiler/optimizer/passes.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"
#include "actors/compiler/optimizer/plans/properties.hpp"
#include "actors/compiler/optimizer/rules/push_predicates.hpp"

namespace hq {
namespace {

/// For each shared plan, what each of its readers asks of a row, in the shared plan's own columns.
using Demands = std::vector<std::vector<ExprPtr>>;

void collect_demands(const Plan& plan, const Conditions& above, std::span<const SharedPlan> shared,
                     Demands& demands) {
  if (const auto* read = plan.as<SharedRead>()) {
    const Substitution sources =
        definitions_of(renaming(read->columns, read->sources, *shared[read->index].plan));
    Conditions terms;
    for (const ExprPtr& condition : above) {
      if (is_movable(*condition)) {
        terms.push_back(substitute(condition, sources));
      }
    }
    demands[read->index].push_back(make_and(std::move(terms)));
  }
  const auto* filter = plan.as<Filter>();
  for (const PlanPtr& input : plan.inputs) {
    collect_demands(*input, filter ? filter->conditions : Conditions(), shared, demands);
  }
}

}  // namespace

void filter_shared_plans(Optimization& optimization) {
  std::vector<SharedPlan>& shared = optimization.statement().shared;
  if (shared.empty()) {
    return;
  }
  const StatementContext& context = optimization.context();
  Demands demands(shared.size());
  for (const PlanPtr& root : roots_of(optimization.statement())) {
    collect_demands(*root, {}, shared, demands);
  }
  for (size_t i = shared.size(); i-- > 0;) {
    PlanPtr& plan = shared[i].plan;
    const Conditions wanted = factor_common_terms({simplify(make_or(demands[i]), context)});
    if (!wanted.empty()) {
      plan = with_output(push_conditions(plan, wanted, context), plan->columns);
    }
    collect_demands(*plan, {}, shared, demands);
  }
}

}  // namespace hq
