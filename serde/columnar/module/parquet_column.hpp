#pragma once

#include <parquet/column_reader.h>

#include <memory>
#include <vector>

#include "core/vector.hpp"

namespace hq {

/// Some whole rows of one column of a Parquet file.
struct ColumnRun {
  /// Each is empty if the column has no such levels.
  std::vector<int16_t> definitions;
  std::vector<int16_t> repetitions;
  /// Those that are not NULL.
  Vector values;
};

/// Reads one column of one row group.
class ParquetColumn {
 public:
  virtual ~ParquetColumn() = default;
  virtual ColumnRun read(size_t rows) = 0;
  virtual void skip(size_t rows) = 0;
};

/// `type` is what the schema gives the column.
std::unique_ptr<ParquetColumn> make_parquet_column(std::shared_ptr<parquet::ColumnReader> reader, Type type);

}  // namespace hq
