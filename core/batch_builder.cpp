#include "core/batch_builder.hpp"

#include <algorithm>
#include <utility>

namespace hq {
namespace {

Vector concatenate_strings(const Type& type, std::span<const Batch> batches, size_t column, size_t rows) {
  Vector result = Vector::allocate(type, rows);
  auto texts = std::make_shared<std::vector<Vector>>();
  size_t row = 0;
  for (const Batch& batch : batches) {
    const Vector& part = batch.columns[column];
    std::copy_n(part.values<StringRef>(), batch.rows, result.mutable_values<StringRef>() + row);
    if (part.nulls() != nullptr) {
      std::copy_n(part.nulls(), batch.rows, result.mutable_nulls() + row);
    }
    texts->emplace_back().keep_text_of(part);
    row += batch.rows;
  }
  if (row < rows) {
    result.set_null(row);
  }
  result.keep_alive(std::move(texts));
  return result;
}

}  // namespace

BatchBuilder::BatchBuilder(std::span<const Type> types, size_t expected_rows) {
  columns_.reserve(types.size());
  for (const Type& type : types) {
    columns_.emplace_back(type, expected_rows);
  }
}

size_t BatchBuilder::bytes() const {
  size_t total = 0;
  for (const VectorBuilder& column : columns_) {
    total += column.bytes();
  }
  return total;
}

void BatchBuilder::append(const Batch& batch) {
  for (size_t i = 0; i < columns_.size(); ++i) {
    columns_[i].append(batch.columns[i]);
  }
  rows_ += batch.rows;
}

void BatchBuilder::append(const Batch& batch, std::span<const uint32_t> rows) {
  for (size_t i = 0; i < columns_.size(); ++i) {
    columns_[i].append(batch.columns[i], rows);
  }
  rows_ += rows.size();
}

Batch BatchBuilder::view() const {
  Batch batch{.rows = rows_};
  for (const VectorBuilder& column : columns_) {
    batch.columns.push_back(column.view());
  }
  return batch;
}

Batch BatchBuilder::finish() {
  Batch batch{.rows = std::exchange(rows_, 0)};
  for (VectorBuilder& column : columns_) {
    batch.columns.push_back(column.finish());
  }
  return batch;
}

Vector concatenate(const Type& type, std::span<const Batch> batches, size_t column, bool with_null_row) {
  if (batches.size() == 1 && !with_null_row) {
    return batches.front().columns[column];
  }
  size_t rows = with_null_row ? 1 : 0;
  for (const Batch& batch : batches) {
    rows += batch.rows;
  }
  if (type.storage() == Storage::string) {
    return concatenate_strings(type, batches, column, rows);
  }
  VectorBuilder builder(type, rows);
  for (const Batch& batch : batches) {
    builder.append(batch.columns[column]);
  }
  if (with_null_row) {
    builder.add_null();
  }
  return builder.finish();
}

}  // namespace hq
