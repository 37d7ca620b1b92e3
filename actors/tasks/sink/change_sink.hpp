#pragma once

#include <span>

#include "actors/messages/storage_operators.hpp"
#include "actors/tasks/operators/operator.hpp"

namespace hq {

/// For a sink of `Destination::Kind::changed_rows`. It writes the edited copy of each file, and its note,
/// into the staging folder. Nothing is synced. `sink` and `context` outlive the operator.
OperatorPtr make_change_sink(const FileSink& sink, std::span<const ColumnId> input, size_t task_number,
                             const StatementContext& context);

}  // namespace hq
