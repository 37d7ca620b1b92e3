#pragma once

#include <vector>

#include "actors/messages/row_operators.hpp"
#include "actors/tasks/window/partitions.hpp"
#include "core/warnings.hpp"

namespace hq {

/// Warns where Hive, and so hq, departs from standard SQL for the call's frame.
void warn_of_odd_frame(const Window& window, const WindowCall& call, Warnings& warnings);

/// By row, the rows that a call sees.
std::vector<RowRange> find_frames(const Window& window, const WindowCall& call, const Partitions& partitions);

}  // namespace hq
