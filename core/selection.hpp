#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace hq {

/// Row numbers, in any order and with repeats. Copies share the numbers: fill it, then hand it out.
class Selection {
 public:
  Selection() = default;
  /// `size` numbers for the caller to fill.
  explicit Selection(size_t size);
  static Selection of(std::span<const uint32_t> rows);
  static Selection range(size_t begin, size_t count);

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  uint32_t* data() { return rows_.get(); }
  const uint32_t* data() const { return rows_.get(); }
  uint32_t operator[](size_t index) const { return rows_[static_cast<ptrdiff_t>(index)]; }
  const uint32_t* begin() const { return data(); }
  const uint32_t* end() const { return data() + size_; }

  /// Keeps the first `size` numbers.
  void shrink(size_t size) { size_ = size; }
  /// The numbers at the places that `places` names.
  Selection select(const Selection& places) const;

 private:
  std::shared_ptr<uint32_t[]> rows_;
  size_t size_ = 0;
};

}  // namespace hq
