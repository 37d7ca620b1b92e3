#pragma once

#include <vector>

#include "actors/messages/row_operators.hpp"
#include "actors/tasks/operators/operator.hpp"

// Operators that hold no rows back.
namespace hq {

OperatorPtr make_filter(const Filter& filter, const OperatorSite& site);
OperatorPtr make_select(const Select& select, const OperatorSite& site);
OperatorPtr make_expand(const Expand& expand, const OperatorSite& site);
OperatorPtr make_lateral_view(const LateralView& view, const OperatorSite& site);
OperatorPtr make_limit(const Limit& limit, const OperatorSite& site);
/// Gives every row to each branch.
OperatorPtr make_fork(std::vector<Operator*> branches);

}  // namespace hq
