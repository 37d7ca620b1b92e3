#pragma once

#include <vector>

#include "core/vector.hpp"
#include "serde/columnar/flat_parquet/pages.hpp"
#include "serde/columnar/flat_parquet/run_decoder.hpp"

namespace hq {

/// Decodes the chunks of one flat column. Values from a dictionary page stay a dictionary.
class ColumnDecoder {
 public:
  /// `column` and `file` outlive the decoder.
  ColumnDecoder(const FlatColumn& column, const InputFile& file, uint64_t file_size);

  void open(const ColumnChunk& chunk);
  /// `begin` is at or after the end of the rows before. Pages in between are not read.
  Vector read(size_t begin, size_t count);

 private:
  void move_to(size_t row);
  void read_dictionary(const PageHeader& header);
  void start_page(const PageHeader& header);
  Vector read_in_page(size_t count);
  size_t read_nulls(size_t count);
  Vector read_dictionary_values(size_t count, size_t present);
  Vector read_booleans(size_t count);

  const FlatColumn& column_;
  PageReader pages_;
  std::optional<Vector> dictionary_;
  /// The same with a NULL at the end, made when a page has one.
  std::optional<Vector> dictionary_with_null_;

  /// The next row to decode, and the first of the next page.
  size_t row_ = 0;
  size_t page_end_ = 0;
  PageEncoding encoding_ = PageEncoding::plain;
  PageBytes page_;
  RunDecoder levels_;
  RunDecoder runs_;
  /// Of plain booleans.
  size_t next_bit_ = 0;
  std::vector<uint8_t> nulls_;
};

}  // namespace hq
