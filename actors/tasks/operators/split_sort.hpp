#pragma once

#include "actors/messages/physical_plan.hpp"
#include "actors/tasks/operators/operator.hpp"

namespace hq {

/// The keys are columns of the input, whose types are `types`. Equal rows keep their order.
OperatorPtr make_split_sort(const SplitSort& sort, std::span<const Type> types, const OperatorSite& site);

}  // namespace hq
