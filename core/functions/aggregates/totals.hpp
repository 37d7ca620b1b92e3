#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/vector.hpp"

// The states behind sum and avg: for each group, the sum and the number of its values that are not NULL.
namespace hq {

/// For integers and decimals. It adds in 64 bits, and turns to 128 only for what does not fit.
class ExactTotals {
 public:
  /// The sum of a group that has left 128 bits. Adding it to another group has the same effect there.
  static constexpr Int128 overflowed = static_cast<Int128>(~UInt128{0} >> 1);

  void resize(size_t groups) { narrow_.resize(groups); }
  void add(const Vector& values, std::span<const uint32_t> groups);

  Int128 sum(size_t group) const { return group < excess_.size() ? wide_sum(group) : narrow_[group].sum; }
  int64_t count(size_t group) const { return narrow_[group].count; }
  void add_to_count(size_t group, int64_t more) { narrow_[group].count += more; }
  size_t bytes() const {
    return (narrow_.capacity() * sizeof(Total)) + (excess_.capacity() * sizeof(Int128));
  }

 private:
  struct Total {
    int64_t sum = 0;
    int64_t count = 0;
  };

  void add_narrow_to_only_group(const Vector& values, size_t rows);
  void add_excess(size_t group, Int128 value);
  Int128 wide_sum(size_t group) const;

  std::vector<Total> narrow_;
  /// The rest of each sum. Empty until a group needs it.
  std::vector<Int128> excess_;
};

/// For doubles, and for text, in which what is not a number counts as 0.
class FloatingTotals {
 public:
  void resize(size_t groups) { totals_.resize(groups); }
  void add(const Vector& values, std::span<const uint32_t> groups);

  double sum(size_t group) const { return totals_[group].sum; }
  int64_t count(size_t group) const { return totals_[group].count; }
  void add_to_count(size_t group, int64_t more) { totals_[group].count += more; }
  size_t bytes() const { return totals_.capacity() * sizeof(Total); }

 private:
  struct Total {
    double sum = 0;
    int64_t count = 0;
  };

  std::vector<Total> totals_;
};

}  // namespace hq
