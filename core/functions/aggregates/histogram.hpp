#pragma once

#include <cstdint>
#include <vector>

#include "core/functions/java_random.hpp"

namespace hq {

/// Weighted values, of which it keeps at most a given number by merging the closest ones: the streaming
/// histogram of Ben-Haim and Tom-Tov. It is exact while there are no more distinct values than that.
class Histogram {
 public:
  struct Bin {
    double value;
    double weight;
  };

  explicit Histogram(size_t max_bins) : max_bins_(max_bins) {}

  void add(double value, double weight);
  /// Ascending.
  std::vector<Bin> bins() const;
  size_t bytes() const { return bins_.capacity() * sizeof(Bin); }

 private:
  // Up to this size, merging after every value is cheap, and gives the very bins that Hive gives.
  static constexpr size_t max_eager_bins = 256;
  static constexpr int64_t hive_tie_seed = 31183;

  void merge_closest_pair();

  size_t max_bins_;
  /// Sorted in a small histogram. A large one appends, and tidies up when it has doubled.
  std::vector<Bin> bins_;
  JavaRandom ties_{hive_tie_seed};
};

}  // namespace hq
