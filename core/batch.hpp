#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/vector.hpp"

namespace hq {

/// Some rows of several columns: the unit that operators pass on. It may have rows but no columns.
/// Makers aim at `StatementContext::batch_rows`; readers accept any size.
struct Batch {
  std::vector<Vector> columns;
  size_t rows = 0;

  /// The chosen rows, without copying values.
  Batch select(const Selection& chosen) const;
  Batch slice(size_t begin, size_t count) const;
};

using BatchPtr = std::shared_ptr<const Batch>;

/// Batches on demand.
class BatchStream {
 public:
  virtual ~BatchStream() = default;
  /// The next batch, which may be empty, or nothing at the end. Each call does a bounded amount of work.
  virtual std::optional<Batch> next() = 0;
};

}  // namespace hq
