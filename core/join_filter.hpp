#pragma once

#include <cstdint>
#include <vector>

#include "core/vector.hpp"

namespace hq {

/// The values of one key on a join's build side, for a scan to drop rows that cannot match.
/// It may let a row through that has no match. Immutable.
class JoinFilter {
 public:
  /// `keys` is of a primitive type.
  explicit JoinFilter(const Vector& keys);

  /// The rows of `keys` that may match, in order. NULL never does.
  Selection select(const Vector& keys) const;

 private:
  /// Integers in a small range get one bit each; anything else goes through a Bloom filter.
  bool exact_ = false;
  int64_t minimum_ = 0;
  uint64_t span_ = 0;
  std::vector<uint64_t> words_;
};

}  // namespace hq
