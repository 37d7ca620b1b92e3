#pragma once

#include <span>

#include "actors/messages/storage_operators.hpp"
#include "actors/tasks/operators/operator.hpp"

namespace hq {

class PartitionFiles;

/// Writes rows below `sink.destination.staging`, making the folders that it needs. A file is named by the
/// task (`000003_0`), in a table with buckets by its bucket, and else in a dynamic partition by
/// `partition_files`; a task that gets no rows writes none. Nothing is synced. `sink`, `partition_files` and
/// `context` outlive the operator.
///
/// `task_number` is unique among the tasks of one sink. A reader meets files in the order of these numbers.
OperatorPtr make_file_sink(const FileSink& sink, std::span<const ColumnId> input, size_t task_number,
                           PartitionFiles& partition_files, const StatementContext& context);

}  // namespace hq
