#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "core/string_ref.hpp"

namespace hq {

/// Owns the text of strings that are too long to be inline. Text never moves. Not thread-safe.
class StringHeap {
 public:
  /// A string that lives as long as this heap.
  StringRef add(std::string_view text) {
    if (text.size() <= StringRef::inline_size) {
      return StringRef(text);
    }
    char* copy = allocate(text.size());
    std::memcpy(copy, text.data(), text.size());
    return {copy, text.size()};
  }

  /// Room for the caller to fill.
  char* allocate(size_t size) {
    if (size > free_) {
      grow(size);
    }
    char* result = next_;
    next_ += size;
    free_ -= size;
    return result;
  }

  size_t bytes() const { return bytes_; }

 private:
  void grow(size_t at_least);

  std::vector<std::unique_ptr<char[]>> blocks_;
  char* next_ = nullptr;
  size_t free_ = 0;
  size_t bytes_ = 0;
};

}  // namespace hq
