#pragma once

#include "actors/messages/physical_plan.hpp"
#include "actors/tasks/operators/operator.hpp"

namespace hq {

/// `aggregation` outlives the operator.
OperatorPtr make_aggregation(const PhysicalGroupBy& aggregation, const OperatorSite& site);

}  // namespace hq
