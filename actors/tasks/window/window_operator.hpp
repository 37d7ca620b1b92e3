#pragma once

#include "actors/messages/row_operators.hpp"
#include "actors/tasks/operators/operator.hpp"

namespace hq {

/// The input comes in whole partitions, each sorted by the order keys. `site.output` may be any of the
/// input's columns and the calls' columns, in any order. `window` outlives the operator.
OperatorPtr make_window(const Window& window, const OperatorSite& site);

}  // namespace hq
