#pragma once

#include <functional>
#include <span>

#include "actors/messages/row_operators.hpp"
#include "actors/tasks/window/partitions.hpp"
#include "core/statement_context.hpp"

namespace hq {

/// Computes one call for every row of some partitions. The arguments are flat.
using WindowKernel = std::function<Vector(const Partitions& partitions, std::span<const Vector> arguments)>;

// Each gives no kernel for a function of another kind. The arguments outlive the kernel.

/// row_number, rank, dense_rank, percent_rank, cume_dist and ntile.
WindowKernel ranking_kernel(const WindowCall& call);
/// lead, lag, first_value and last_value.
WindowKernel navigation_kernel(const Window& window, const WindowCall& call);
WindowKernel aggregate_kernel(const Window& window, const WindowCall& call, const StatementContext& context);

}  // namespace hq
