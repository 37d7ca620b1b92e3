#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "core/error.hpp"

namespace hq {

/// Decodes Parquet's mix of repeated values and bit-packed runs. Eight bytes past the input must be readable.
class RunDecoder {
 public:
  RunDecoder() = default;
  RunDecoder(std::string_view bytes, size_t width) : rest_(bytes), width_(width) {
    if (width > 32) {
      throw corrupt();
    }
  }

  /// Passes over `count` values, if they are in one run of `value`.
  bool skip_if_all(uint32_t value, size_t count) {
    start_run();
    const bool all = packed_ == nullptr && repeated_ == value && left_ >= count;
    left_ -= all ? count : 0;
    return all;
  }

  template <class T>
  void read(T* __restrict out, size_t count) {
    while (count > 0) {
      start_run();
      const size_t part = std::min(count, left_);
      if (packed_ == nullptr) {
        std::fill_n(out, part, static_cast<T>(repeated_));
      } else {
        unpack(out, part);
      }
      left_ -= part;
      out += part;
      count -= part;
    }
  }

 private:
  static Error corrupt() { return execution_error("a page has fewer values than it says"); }

  template <class T>
  void unpack(T* __restrict out, size_t count) {
    const char* packed = packed_;
    const size_t width = width_;
    const uint64_t mask = (uint64_t{1} << width) - 1;
    size_t bit = bit_;
    for (size_t i = 0; i < count; ++i, bit += width) {
      uint64_t word = 0;
      std::memcpy(&word, packed + bit / 8, sizeof word);
      out[i] = static_cast<T>(word >> bit % 8 & mask);
    }
    bit_ = bit;
  }

  void start_run() {
    while (left_ == 0) {
      const uint64_t header = varint();
      const bool is_packed = (header & 1) != 0;
      // A writer may cut the padding of the last packed run.
      const size_t bytes =
          std::min<size_t>(is_packed ? (header >> 1) * width_ : (width_ + 7) / 8, rest_.size());
      packed_ = is_packed ? rest_.data() : nullptr;
      bit_ = 0;
      repeated_ = 0;
      if (is_packed) {
        left_ = width_ == 0 ? (header >> 1) * 8 : bytes * 8 / width_;
      } else if (bytes * 8 >= width_) {
        std::memcpy(&repeated_, rest_.data(), sizeof repeated_);
        repeated_ &= static_cast<uint32_t>((uint64_t{1} << width_) - 1);
        left_ = header >> 1;
      }
      rest_.remove_prefix(bytes);
    }
  }

  uint64_t varint() {
    uint64_t value = 0;
    for (int shift = 0; shift < 35 && !rest_.empty(); shift += 7) {
      const auto part = static_cast<uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      value |= uint64_t{part & 0x7FU} << shift;
      if (part < 0x80) {
        return value;
      }
    }
    throw corrupt();
  }

  std::string_view rest_;
  size_t width_ = 0;
  /// Of the run at hand.
  size_t left_ = 0;
  uint32_t repeated_ = 0;
  /// Null in a run of one value.
  const char* packed_ = nullptr;
  size_t bit_ = 0;
};

}  // namespace hq
