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

/// A big-endian two's complement number; nothing if it has more than 38 digits.
std::optional<Int128> decimal_from_bytes(const uint8_t* bytes, size_t size);

}  // namespace hq
