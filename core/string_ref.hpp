#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace hq {

/// A string in 16 bytes: up to 12 bytes inline and zero-padded, else its first four and a pointer.
/// It does not own what it points to. The `view()` of an inline string points into the `StringRef`
/// itself, so take it from a reference into the vector, never from a temporary.
class StringRef {
 public:
  static constexpr size_t inline_size = 12;

  StringRef() = default;
  StringRef(const char* data, size_t size) : size_(static_cast<uint32_t>(size)) {
    if (size <= inline_size) {
      std::copy_n(data, size, bytes_);
    } else {
      point_to(data);
    }
  }
  explicit StringRef(std::string_view text) : StringRef(text.data(), text.size()) {}

  /// Faster than the constructor. Requires `inline_size` readable bytes at `data`, whatever `size` is.
  static StringRef from_padded(const char* data, size_t size) {
    StringRef result;
    result.size_ = static_cast<uint32_t>(size);
    if (size > inline_size) {
      result.point_to(data);
      return result;
    }
    uint32_t front = 0;
    uint64_t back = 0;
    std::memcpy(&front, data, sizeof front);
    std::memcpy(&back, data + sizeof front, sizeof back);
    front &= size >= 4 ? ~uint32_t{0} : (uint32_t{1} << (8 * size)) - 1;
    back &= size <= 4 ? 0 : ~uint64_t{0} >> (8 * (inline_size - size));
    std::memcpy(result.bytes_, &front, sizeof front);
    std::memcpy(result.bytes_ + sizeof front, &back, sizeof back);
    return result;
  }

  size_t size() const { return size_; }
  bool is_inline() const { return size_ <= inline_size; }
  const char* data() const { return is_inline() ? bytes_ : pointer(); }
  std::string_view view() const { return {data(), size_}; }

  /// The size and the first four bytes.
  uint64_t head() const { return word(0); }
  /// The other eight inline bytes, or the pointer.
  uint64_t tail() const { return word(1); }

  friend bool operator==(const StringRef& a, const StringRef& b) {
    return a.head() == b.head() &&
           (a.tail() == b.tail() || (!a.is_inline() && std::memcmp(a.pointer(), b.pointer(), a.size_) == 0));
  }
  /// By unsigned bytes, which for UTF-8 is by code points.
  friend bool operator<(const StringRef& a, const StringRef& b) {
    return a.prefix() != b.prefix() ? a.prefix() < b.prefix() : a.view() < b.view();
  }

 private:
  void point_to(const char* data) {
    std::memcpy(bytes_, data, 4);
    std::memcpy(bytes_ + 4, static_cast<const void*>(&data), sizeof data);
  }
  const char* pointer() const {
    const char* data = nullptr;
    std::memcpy(static_cast<void*>(&data), bytes_ + 4, sizeof data);
    return data;
  }
  uint64_t word(size_t index) const {
    uint64_t result = 0;
    std::memcpy(&result, reinterpret_cast<const char*>(this) + 8 * index, sizeof result);
    return result;
  }
  uint32_t prefix() const { return __builtin_bswap32(static_cast<uint32_t>(head() >> 32)); }

  alignas(8) uint32_t size_ = 0;
  char bytes_[inline_size] = {};
};

}  // namespace hq
