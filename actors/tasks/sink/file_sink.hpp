#pragma once

#include <span>

#include "actors/messages/storage_operators.hpp"
#include "actors/tasks/operators/operator.hpp"

namespace hq {

/// Writes rows below `sink.destination.staging`, making the folders that it needs. A file is named by the
/// task (`000003_0`), or in a table with buckets by its bucket; a task that gets no rows writes none. When
/// `finish` returns, the files are synced, but not their folders. `sink` and `context` outlive the operator.
///
/// `task_number` is unique among the tasks of one sink. A reader meets files in the order of these numbers.
OperatorPtr make_file_sink(const FileSink& sink, std::span<const ColumnId> input, size_t task_number,
                           const StatementContext& context);

}  // namespace hq
