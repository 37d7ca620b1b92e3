#include "actors/compiler/optimizer/join_order/search.hpp"
#include "actors/compiler/optimizer/passes.hpp"

namespace hq {

PlanPtr order_joins(const PlanPtr& plan, Optimization& optimization) {
  const PlanChange order = [&](const PlanPtr& input) { return order_joins(input, optimization); };
  if (!JoinGraph::absorbs(*plan)) {
    return change_inputs(plan, order);
  }
  Estimator& estimator = optimization.estimator();
  std::unordered_map<PlanPtr, PlanPtr> ordered;
  const JoinGraph graph(
      plan, [&](const PlanPtr& relation) { return ordered[relation] = order(relation); }, estimator);
  if (!graph.is_small()) {
    return cheapest_join_tree(graph, estimator);
  }
  // As written, so that a query on a few rows gives them in the order that its author expects.
  const PlanChange as_written = [&](const PlanPtr& node) {
    const auto found = ordered.find(node);
    return found != ordered.end() ? found->second : change_inputs(node, as_written);
  };
  return as_written(plan);
}

}  // namespace hq
