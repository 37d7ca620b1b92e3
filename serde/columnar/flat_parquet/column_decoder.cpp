#include "serde/columnar/flat_parquet/column_decoder.hpp"

#include <algorithm>

#include "core/batch_builder.hpp"
#include "serde/columnar/flat_parquet/plain_values.hpp"

namespace hq {
namespace {

/// Rows that are passed over within a page are decoded this many at a time.
constexpr size_t skip_chunk_rows = 2048;

Error corrupt_page() {
  return execution_error("a page is corrupt");
}

std::string_view take_front(std::string_view& bytes, size_t size) {
  if (size > bytes.size()) {
    throw corrupt_page();
  }
  const std::string_view front = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return front;
}

std::string_view take_sized(std::string_view& bytes) {
  uint32_t size = 0;
  std::memcpy(&size, take_front(bytes, sizeof size).data(), sizeof size);
  return take_front(bytes, size);
}

bool uses_dictionary(PageEncoding encoding) {
  return encoding == PageEncoding::plain_dictionary || encoding == PageEncoding::rle_dictionary;
}

}  // namespace

ColumnDecoder::ColumnDecoder(const FlatColumn& column, const InputFile& file, uint64_t file_size)
    : column_(column), pages_(file, file_size) {}

void ColumnDecoder::open(const ColumnChunk& chunk) {
  pages_.open(chunk);
  dictionary_.reset();
  dictionary_with_null_.reset();
  row_ = page_end_ = 0;
}

Vector ColumnDecoder::read(size_t begin, size_t count) {
  move_to(begin);
  const size_t end = begin + count;
  if (end <= page_end_) {
    return read_in_page(count);
  }
  VectorBuilder joined(column_.field.type, count);
  while (row_ < end) {
    move_to(row_);
    joined.append(read_in_page(std::min(end, page_end_) - row_));
  }
  return joined.finish();
}

void ColumnDecoder::move_to(size_t row) {
  while (row >= page_end_) {
    page_ = {};
    const PageHeader& header = pages_.next_header();
    if (header.kind == PageHeader::Kind::dictionary) {
      read_dictionary(header);
    } else if (header.kind == PageHeader::Kind::data || header.kind == PageHeader::Kind::data_v2) {
      row_ = page_end_;
      page_end_ += header.values;
      if (row < page_end_) {
        start_page(header);
      }
    }
  }
  while (row_ < row) {
    read_in_page(std::min(skip_chunk_rows, row - row_));
  }
}

void ColumnDecoder::read_dictionary(const PageHeader& header) {
  if (dictionary_ || page_end_ > 0) {
    throw execution_error("a column has fewer values than its row group has rows");
  }
  PageBytes page = pages_.read_page();
  dictionary_ = read_plain_values(column_, page, header.values);
}

void ColumnDecoder::start_page(const PageHeader& header) {
  page_ = pages_.read_page();
  encoding_ = header.encoding;
  next_bit_ = 0;
  if (header.kind == PageHeader::Kind::data_v2) {
    levels_ = {take_front(page_.bytes, header.level_bytes), 1};
  } else if (column_.optional) {
    if (header.level_encoding != PageEncoding::rle) {
      throw unsupported("The withdrawn BIT_PACKED encoding of levels");
    }
    levels_ = {take_sized(page_.bytes), 1};
  }
  if (uses_dictionary(encoding_) && dictionary_) {
    // A page of NULLs may lack even the width.
    runs_ = page_.bytes.empty() ? RunDecoder()
                                : RunDecoder(page_.bytes.substr(1), static_cast<uint8_t>(page_.bytes[0]));
  } else if (encoding_ == PageEncoding::rle && column_.physical == PhysicalType::boolean) {
    runs_ = {take_sized(page_.bytes), 1};
  } else if (encoding_ != PageEncoding::plain) {
    throw corrupt_page();
  }
}

Vector ColumnDecoder::read_in_page(size_t count) {
  row_ += count;
  const size_t present = read_nulls(count);
  if (uses_dictionary(encoding_)) {
    return read_dictionary_values(count, present);
  }
  const Vector values = column_.physical == PhysicalType::boolean
                            ? read_booleans(present)
                            : read_plain_values(column_, page_, present);
  return present == count ? values : spread_over_nulls(values, nulls_);
}

/// Counts the values that are not NULL. Unless all are, it fills `nulls_`.
size_t ColumnDecoder::read_nulls(size_t count) {
  if (!column_.optional || levels_.skip_if_all(1, count)) {
    return count;
  }
  nulls_.resize(count);
  levels_.read(nulls_.data(), count);
  uint32_t present = 0;
  for (uint8_t& level : nulls_) {
    present += level;
    level ^= 1;
  }
  return present;
}

Vector ColumnDecoder::read_dictionary_values(size_t count, size_t present) {
  Selection slots(count);
  uint32_t* out = slots.data();
  runs_.read(out, present);
  const auto size = static_cast<uint32_t>(dictionary_->size());
  uint32_t outside = 0;
  for (size_t i = 0; i < present; ++i) {
    outside |= out[i] >= size ? 1 : 0;
  }
  if (outside != 0) {
    throw corrupt_page();
  }
  if (present == count) {
    return dictionary_->with_slots(std::move(slots));
  }
  for (size_t row = count, next = present; row-- > 0;) {
    next -= 1 - nulls_[row];
    out[row] = nulls_[row] != 0 ? size : out[next];
  }
  if (!dictionary_with_null_) {
    const Batch entries{{*dictionary_}, size};
    dictionary_with_null_ = concatenate(column_.field.type, {&entries, 1}, 0, true);
  }
  return dictionary_with_null_->with_slots(std::move(slots));
}

Vector ColumnDecoder::read_booleans(size_t count) {
  Vector result = Vector::allocate(TypeKind::boolean, count);
  uint8_t* out = result.mutable_values<uint8_t>();
  if (encoding_ == PageEncoding::rle) {
    runs_.read(out, count);
    return result;
  }
  if (next_bit_ + count > 8 * page_.bytes.size()) {
    throw corrupt_page();
  }
  for (size_t i = 0; i < count; ++i, ++next_bit_) {
    out[i] = page_.bytes[next_bit_ / 8] >> next_bit_ % 8 & 1;
  }
  return result;
}

}  // namespace hq
