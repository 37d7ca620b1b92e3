#include "serde/columnar/flat_parquet/pages.hpp"

#include <lz4.h>
#include <zlib.h>
#include <zstd.h>

#include <cstring>

#include "core/limits.hpp"
#include "serde/codecs/codec.hpp"
#include "serde/columnar/flat_parquet/thrift_struct.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

size_t read_size(ThriftCursor& in) {
  const int64_t size = in.integer();
  if (size < 0 || size > INT32_MAX) {
    throw execution_error("a page header is corrupt");
  }
  return static_cast<size_t>(size);
}

/// The header of a data page in either version, or of a dictionary. The numbers are Thrift's field ids.
void read_header_details(ThriftCursor& in, PageHeader& header) {
  const bool is_v2 = header.kind == PageHeader::Kind::data_v2;
  in.structure([&](int64_t id) {
    if (id == 1) {
      header.values = read_size(in);
    } else if (id == (is_v2 ? 4 : 2)) {
      header.encoding = static_cast<PageEncoding>(in.integer());
    } else if (id == 3 && header.kind == PageHeader::Kind::data) {
      header.level_encoding = static_cast<PageEncoding>(in.integer());
    } else if (is_v2 && (id == 5 || id == 6)) {
      header.level_bytes += read_size(in);
    } else if (is_v2 && id == 7) {
      header.is_compressed = in.boolean();
    }
  });
}

PageHeader read_page_header(ThriftCursor& in) {
  PageHeader header;
  in.structure([&](int64_t id) {
    if (id == 1) {
      header.kind = static_cast<PageHeader::Kind>(in.integer());
    } else if (id == 2 || id == 3) {
      (id == 2 ? header.size : header.stored_size) = read_size(in);
    } else if (id == 4) {
      header.checksum = static_cast<uint32_t>(in.integer());
    } else if (id == 5 || id == 7 || id == 8) {
      read_header_details(in, header);
    }
  });
  if (header.level_bytes > std::min(header.size, header.stored_size)) {
    throw execution_error("a page header is corrupt");
  }
  return header;
}

/// Whether the input gave exactly the output's size.
bool decompress_page(PageCodec codec, std::string_view input, std::span<char> output) {
  switch (codec) {
    case PageCodec::snappy:
      return decompress_snappy_block(input, output);
    case PageCodec::zstd:
      return ZSTD_decompress(output.data(), output.size(), input.data(), input.size()) == output.size();
    case PageCodec::lz4_raw:
      return LZ4_decompress_safe(input.data(), output.data(), static_cast<int>(input.size()),
                                 static_cast<int>(output.size())) == static_cast<int>(output.size());
    default:
      return decompress(*codec_of_file(".gz"), make_memory_source(input), "a page")->read(output) ==
             output.size();
  }
}

}  // namespace

char* PageReader::Buffer::reserve(size_t size) {
  if (size > capacity || bytes.use_count() != 1) {
    capacity = size + size / 8;
    bytes = std::make_shared_for_overwrite<char[]>(capacity + page_padding);
  }
  return bytes.get();
}

void PageReader::open(const ColumnChunk& chunk) {
  codec_ = chunk.codec;
  page_offset_ = static_cast<uint64_t>(chunk.first_byte);
  header_ = {};
  expect_reads(file_, page_offset_, static_cast<uint64_t>(chunk.stored_bytes));
}

const PageHeader& PageReader::next_header() {
  const uint64_t offset = page_offset_ + header_.stored_size;
  // A header does not say how long it is, and may hold statistics of any length.
  for (size_t guess = 256;; guess *= 16) {
    header_bytes_.resize(guess);
    const size_t read = offset < file_size_ ? file_.read(offset, header_bytes_) : 0;
    ThriftCursor in({header_bytes_.data(), read});
    try {
      header_ = read_page_header(in);
    } catch (const ThriftCursor::CutOff&) {
      if (read < guess || guess >= size_t{16} << 20) {
        throw;
      }
      continue;
    }
    page_offset_ = offset + read - in.left();
    if (header_.stored_size > file_size_ - std::min(page_offset_, file_size_)) {
      throw execution_error("a page lies outside the file");
    }
    return header_;
  }
}

PageBytes PageReader::read_page() {
  // Writers close a page only every so many values, so one of large values may be above the limit itself.
  check_record_bytes(std::max(header_.size, header_.stored_size) / std::max<size_t>(header_.values, 1),
                     "a value");
  const size_t levels = header_.level_bytes;
  const bool is_compressed = codec_ != PageCodec::none && header_.is_compressed && header_.size > levels;
  char* stored = (is_compressed ? stored_ : page_).reserve(header_.stored_size);
  if (file_.read(page_offset_, {stored, header_.stored_size}) != header_.stored_size) {
    throw execution_error("a page is cut off");
  }
  if (header_.checksum &&
      crc32_z(0, reinterpret_cast<Bytef*>(stored), header_.stored_size) != *header_.checksum) {
    throw execution_error("a page does not match its checksum");
  }
  if (!is_compressed) {
    return {page_.bytes, {stored, header_.stored_size}};
  }
  char* page = page_.reserve(header_.size);
  std::memcpy(page, stored, levels);
  if (!decompress_page(codec_, {stored + levels, header_.stored_size - levels},
                       {page + levels, header_.size - levels})) {
    throw execution_error("a page cannot be decompressed");
  }
  return {page_.bytes, {page, header_.size}};
}

}  // namespace hq
