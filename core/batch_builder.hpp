#pragma once

#include <span>
#include <vector>

#include "core/batch.hpp"
#include "core/vector_builder.hpp"

namespace hq {

/// Copies rows into one flat batch that holds on to nothing else.
class BatchBuilder {
 public:
  explicit BatchBuilder(std::span<const Type> types, size_t expected_rows = 0);

  size_t rows() const { return rows_; }
  size_t bytes() const;

  void append(const Batch& batch);
  void append(const Batch& batch, std::span<const uint32_t> rows);
  /// The rows so far. They stay valid while more are added.
  Batch view() const;
  /// The rows, leaving the builder empty.
  Batch finish();

 private:
  std::vector<VectorBuilder> columns_;
  size_t rows_ = 0;
};

/// One column of several flat batches as one flat vector that shares their text. `with_null_row` adds a NULL
/// at the end.
Vector concatenate(const Type& type, std::span<const Batch> batches, size_t column, bool with_null_row);

}  // namespace hq
