#pragma once

#include "actors/compiler/optimizer/join_order/join_graph.hpp"

namespace hq {

/// All of a graph's relations, joined in the cheapest order that can be found in about a millisecond.
PlanPtr cheapest_join_tree(const JoinGraph& graph, Estimator& estimator);

}  // namespace hq
