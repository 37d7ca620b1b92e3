#pragma once

#include <span>

#include "serde/columnar/module/parquet_column.hpp"
#include "serde/columnar/module/parquet_schema.hpp"

namespace hq {

/// Puts a node's values together from the levels of its columns. `runs` starts with its first column, and
/// `slots` is the number of rows or list elements.
Vector assemble(const ParquetNode& node, std::span<const ColumnRun> runs, size_t slots);

}  // namespace hq
