#pragma once

#include "actors/compiler/analyzer/analysis.hpp"

namespace hq {

/// Writes `rows`, which have the table's columns and then its dynamic partition keys, each in its type. Rows
/// are spread and sorted as the table's buckets ask. `number` tells apart the sinks of one statement.
PlanPtr plan_file_sink(PlanPtr rows, Destination destination, size_t number, Analysis& analysis);

}  // namespace hq
