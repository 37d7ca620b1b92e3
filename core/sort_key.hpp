#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/vector.hpp"

namespace hq {

struct SortOrder {
  bool ascending = true;
  bool nulls_first = true;
};

/// Each row's keys as one string of bytes, so that rows compare as their strings do.
class EncodedKeys {
 public:
  /// One order a key column.
  EncodedKeys(std::span<const Vector> keys, std::span<const SortOrder> orders, size_t rows);

  size_t size() const { return ends_.size(); }
  std::string_view operator[](size_t row) const {
    const size_t begin = row == 0 ? 0 : ends_[row - 1];
    return {bytes_.data() + begin, ends_[row] - begin};
  }

  /// The first `most` rows in order. Equal rows keep the order that they have.
  Selection sorted_rows(size_t most = SIZE_MAX) const;
  /// For each row, how many of the ascending `bounds` are not above its key.
  std::vector<uint32_t> ranges_among(const EncodedKeys& bounds) const;

 private:
  std::string bytes_;
  std::vector<size_t> ends_;
};

}  // namespace hq
