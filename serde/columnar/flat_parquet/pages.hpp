#pragma once

#include <memory>
#include <string>

#include "serde/columnar/flat_parquet/footer.hpp"
#include "serde/columnar/flat_parquet/snappy_block.hpp"
#include "serde/file_system.hpp"

namespace hq {

struct PageHeader {
  enum class Kind : uint8_t { data = 0, index = 1, dictionary = 2, data_v2 = 3 };
  Kind kind = Kind::data;
  size_t size = 0;
  size_t stored_size = 0;
  std::optional<uint32_t> checksum;
  /// NULLs count too.
  size_t values = 0;
  PageEncoding encoding = PageEncoding::plain;
  PageEncoding level_encoding = PageEncoding::rle;
  /// In version 2 the levels come first, and are not compressed.
  size_t level_bytes = 0;
  bool is_compressed = true;
};

/// The bytes of a page. `page_padding` more can be read after them.
struct PageBytes {
  std::shared_ptr<char[]> owner;
  std::string_view bytes;
};

inline constexpr size_t page_padding = snappy_padding;

/// Goes through the pages of column chunks, and reads only those that are asked for.
class PageReader {
 public:
  /// `file` outlives the reader.
  PageReader(const InputFile& file, uint64_t file_size) : file_(file), file_size_(file_size) {}

  void open(const ColumnChunk& chunk);
  const PageHeader& next_header();
  /// The page of the last header.
  PageBytes read_page();

 private:
  /// Is used again unless vectors still point into it.
  struct Buffer {
    char* reserve(size_t size);

    std::shared_ptr<char[]> bytes;
    size_t capacity = 0;
  };

  const InputFile& file_;
  uint64_t file_size_;
  PageCodec codec_ = PageCodec::none;
  uint64_t page_offset_ = 0;
  PageHeader header_;
  std::string header_bytes_;
  Buffer stored_;
  Buffer page_;
};

}  // namespace hq
