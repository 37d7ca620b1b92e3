#pragma once

#include <vector>

#include "actors/messages/physical_plan.hpp"

namespace hq {

using JoinFilterUses = std::vector<JoinFilterUse>;

/// Of the filters on a node's output, those that may also be applied to one of its inputs, under the
/// columns' names there. A join above drops every row that fails them, so dropping such rows earlier is
/// right wherever they have no effect on other rows.
JoinFilterUses filters_for_input(const Plan& plan, size_t input, const JoinFilterUses& filters);

}  // namespace hq
