#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "serde/byte_stream.hpp"
#include "serde/file_mapping.hpp"

namespace hq {

/// A stretch of text in one piece of memory, which slides over a source or a mapped file.
class TextWindow {
 public:
  /// This many bytes may be read before the text and after it.
  static constexpr size_t padding = 256;

  /// Each leaves the window empty, before the first byte.
  void open(std::unique_ptr<ByteSource> source);
  void open(std::shared_ptr<const FileMapping> mapping);
  /// Throws if the text so far cannot be trusted.
  void close();

  /// Drops `used` bytes at the front, and takes in up to `more` at the back.
  void slide(size_t used, size_t more);

  std::string_view text() const { return text_; }
  /// Whether no text follows.
  bool is_last() const { return is_last_; }
  /// While a copy of this lives, the text stays as it is.
  std::shared_ptr<const void> owner() const;
  /// Null for a mapped file, and after `close`.
  const ByteSource* source() const { return source_.get(); }

 private:
  char* make_room(std::string_view kept, size_t bytes);

  std::unique_ptr<ByteSource> source_;
  std::shared_ptr<const FileMapping> mapping_;
  std::string_view text_;
  bool is_last_ = false;

  std::shared_ptr<char[]> buffer_;
  /// Buffers that were still in use when the next was needed.
  std::vector<std::shared_ptr<char[]>> spare_buffers_;
  size_t capacity_ = 0;
};

}  // namespace hq
