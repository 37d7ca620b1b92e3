#pragma once

#include "actors/compiler/optimizer/cost/estimate.hpp"
#include "actors/messages/logical_plan.hpp"

namespace hq {

/// Assumes that the smaller domain of a key lies within the larger. Each side has a domain for every column.
Estimate estimate_join(const Join& join, const Estimate& left, const Estimate& right);

}  // namespace hq
