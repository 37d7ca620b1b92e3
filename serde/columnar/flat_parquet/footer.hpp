#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/type.hpp"

// The numbers in the enums are those of Parquet's specification.
namespace hq {

enum class PhysicalType : uint8_t { boolean, int32, int64, int96, float32, float64, bytes, fixed_bytes };
enum class PageCodec : uint8_t { none = 0, snappy = 1, gzip = 2, zstd = 6, lz4_raw = 7 };
enum class PageEncoding : uint8_t {
  plain = 0,
  plain_dictionary = 2,
  rle = 3,
  bit_packed = 4,
  rle_dictionary = 8
};

struct FlatColumn {
  Field field;
  PhysicalType physical = PhysicalType::boolean;
  size_t fixed_size = 0;
  bool optional = false;
  /// For an INT64 timestamp.
  int64_t nanos_per_unit = 0;
};

/// One column of one row group. The views point into the footer's bytes.
struct ColumnChunk {
  PageCodec codec = PageCodec::none;
  int64_t values = 0;
  int64_t first_byte = 0;
  /// Of all its pages. Only a hint.
  int64_t stored_bytes = 0;
  std::optional<int64_t> bloom_filter_offset;
  std::optional<int64_t> nulls;
  std::optional<std::string_view> minimum;
  std::optional<std::string_view> maximum;
};

struct FlatRowGroup {
  int64_t rows = 0;
  std::vector<ColumnChunk> chunks;
};

struct FlatFooter {
  std::vector<FlatColumn> columns;
  std::vector<FlatRowGroup> groups;
  int64_t rows = 0;
  std::optional<std::string> writer_zone;
};

/// Nothing for a file with nested columns, or with a type, codec or encoding that is left to libparquet.
std::optional<FlatFooter> read_flat_footer(std::string_view bytes);

}  // namespace hq
