#pragma once

#include <span>

#include "core/batch.hpp"
#include "serde/serde.hpp"

namespace hq {

struct RowSample {
  /// One column a wanted column. The rows are runs of neighbours in a file, in file order.
  Batch rows;
  /// The first row of each run.
  std::vector<size_t> run_starts;
  /// How many rows all the files hold; exact when `complete`.
  double estimated_rows = 0;
  /// Whether the sample is every row.
  bool complete = false;
};

/// Up to two thousand rows from places spread evenly over `files`, both ends among them, or all the rows of
/// small files, in about a millisecond. `columns` are places in `format.columns`. It warns of nothing, gives
/// the same answer for the same files, and throws what reading them throws.
RowSample sample_rows(std::span<const FileStatus> files, const RowFormat& format,
                      std::span<const size_t> columns, const StatementContext& context);

}  // namespace hq
