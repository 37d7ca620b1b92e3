#pragma once

#include "serde/sampling.hpp"

namespace hq {

/// What a sample tells of one column of a table.
struct ColumnProfile {
  /// One a sampled row, to try conditions on. Where the files are sorted by the column, the sampled runs show
  /// only a few short stretches of it, so these are then made up: evenly spread between those stretches.
  Vector values;
  /// In the whole table.
  double distinct = 1;
};

/// The column must be of a primitive type.
ColumnProfile profile_column(const RowSample& sample, size_t column);

}  // namespace hq
