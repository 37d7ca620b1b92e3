#pragma once

#include <vector>

#include "actors/messages/row_operators.hpp"
#include "actors/tasks/window/partitions.hpp"

namespace hq {

/// Whether Hive, and so hq, departs from standard SQL for the call's frame.
bool leaves_out_its_bound(const WindowCall& call);

/// By row, the rows that a call sees.
std::vector<RowRange> find_frames(const Window& window, const WindowCall& call, const Partitions& partitions);

}  // namespace hq
