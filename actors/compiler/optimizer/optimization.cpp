#include "actors/compiler/optimizer/optimization.hpp"

#include "actors/compiler/optimizer/cost/estimator.hpp"
#include "actors/compiler/optimizer/plans/editing.hpp"

namespace hq {

Optimization::Optimization(StatementPlan& statement, const StatementContext& context, Catalog& catalog)
    : statement_(statement), context_(context), catalog_(catalog) {}

Optimization::~Optimization() = default;

Column Optimization::new_column(std::string name, Type type) {
  return {statement_.next_column_id++, std::move(name), std::move(type)};
}

void Optimization::rewrite_trees(const std::function<PlanPtr(const PlanPtr&)>& change) {
  const size_t shared_count = statement_.shared.size();
  for (size_t i = 0; i < shared_count; ++i) {
    const PlanPtr before = statement_.shared[i].plan;
    PlanPtr after = with_output(change(before), before->columns);
    statement_.shared[i].plan = std::move(after);
  }
  if (statement_.result) {
    statement_.result = with_output(change(statement_.result), statement_.result->columns);
  }
  for (PlanPtr& sink : statement_.sinks) {
    sink = change(sink);
  }
}

Estimator& Optimization::estimator() {
  if (!estimator_) {
    estimator_ = std::make_unique<Estimator>(statement_, context_);
  }
  return *estimator_;
}

}  // namespace hq
