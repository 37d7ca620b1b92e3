#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// The two loops that touch every byte and every field that is read. The first marks each separator and line
// break in a bitmap, one bit a byte. The second finds a field by counting bits, so that unread fields cost
// next to nothing.
namespace hq {

/// Text is searched in blocks of this many bytes, a word of the bitmap each.
inline constexpr size_t search_block_bytes = 64;
/// How many words `find_fields` may read past the last that stands for text.
inline constexpr size_t bitmap_padding_words = 4;

struct SearchedBytes {
  char separator = '\1';
  /// Either one ends a line.
  char line_feed = '\n';
  char carriage_return = '\r';
};

struct SearchResult {
  size_t break_count = 0;
  bool has_carriage_return = false;
  bool is_ascii = true;
};

/// A field's bytes in the text.
struct FieldSpan {
  /// The size of a field that its line is too short to have.
  static constexpr uint32_t missing = UINT32_MAX;

  uint32_t begin;
  uint32_t size;
};

struct FieldSearch {
  const uint64_t* bitmap = nullptr;
  /// By row: where the line's break is.
  const uint32_t* line_ends = nullptr;
  /// By row: the start of a field, and how many fields to pass from there.
  const uint32_t* from = nullptr;
  size_t skip = 0;
  /// By row: gets the start of the field after the one found. It may be `from`.
  uint32_t* next = nullptr;
};

/// The loops, as compiled for one instruction set.
struct SeparatorSearch {
  const char* name;
  /// Fills a word of `bitmap` for each block, and lists where the line breaks are. `breaks` needs room for
  /// one a byte, and a block's more.
  SearchResult (*mark)(const char* text, size_t blocks, SearchedBytes bytes, uint64_t* bitmap,
                       uint32_t* breaks);
  /// Gives one span a row.
  void (*find_fields)(const FieldSearch& search, std::span<const uint32_t> rows, FieldSpan* spans);
};

/// Those that this processor can run, the fastest first.
std::span<const SeparatorSearch> separator_searches();

}  // namespace hq
