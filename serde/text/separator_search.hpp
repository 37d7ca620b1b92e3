#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// The one loop that touches every byte. It lists where the separators and line breaks are, the marks. After
// it any field of any line is two loads away, so unread fields cost nothing more.
namespace hq {

/// Text is searched in blocks of this many bytes.
inline constexpr size_t search_block_bytes = 128;

struct SearchedBytes {
  char separator = '\1';
  /// Either one ends a line.
  char line_feed = '\n';
  char carriage_return = '\r';
};

struct SearchResult {
  size_t mark_count = 0;
  size_t break_count = 0;
  bool has_carriage_return = false;
  bool is_ascii = true;
};

/// The loop, as compiled for one instruction set.
struct SeparatorSearch {
  const char* name;
  /// `marks` gets places in the text. `breaks` gets, for each line break, the count of the marks up to and
  /// with it. Both need room for one a byte, and a block's more.
  SearchResult (*mark)(const char* text, size_t blocks, SearchedBytes bytes, uint32_t* marks,
                       uint32_t* breaks);
};

/// Those that this processor can run, the fastest first.
std::span<const SeparatorSearch> separator_searches();

}  // namespace hq
