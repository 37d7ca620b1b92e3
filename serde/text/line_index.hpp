#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "serde/text/separator_search.hpp"

namespace hq {

/// A field's bytes in a text, by the marks on both sides of them.
struct FieldSpan {
  /// At the start of the text it is -1, wrapped around.
  uint32_t before;
  uint32_t end;

  uint32_t begin() const { return before + 1; }
  /// The largest number there is for a missing field.
  uint32_t size() const { return end - before - 1; }
  /// Whether its line is too short to have it.
  bool is_missing() const { return before == end; }
};

/// Whole lines of a text that is padded as in a `TextWindow`. A line's break is not part of it.
struct LineBlock {
  std::string_view text;
  /// Where the separators and line breaks are.
  const uint32_t* marks = nullptr;
  /// By line: which mark is before its first field, and which after its last. `opens` has one more.
  const uint32_t* opens = nullptr;
  const uint32_t* closes = nullptr;
  size_t count = 0;
  /// Where in the file the text starts.
  uint64_t offset = 0;
  /// It may be false without cause.
  bool is_ascii = true;
  bool has_escape = false;

  uint32_t start(size_t line) const { return marks[opens[line]] + 1; }
  uint32_t end(size_t line) const { return marks[closes[line]]; }
  std::string_view line(size_t index) const { return text.substr(start(index), end(index) - start(index)); }

  /// Gives one field's span for each of `rows`, which count from `first_line`.
  void find_fields(size_t field, size_t first_line, std::span<const uint32_t> rows, FieldSpan* spans) const;
};

/// Finds the lines and fields of one text after the other.
class LineIndex {
 public:
  /// A separator that follows `escape` is none.
  LineIndex(SearchedBytes bytes, std::optional<char> escape, const SeparatorSearch& search)
      : bytes_(bytes), escape_(escape), search_(search) {}

  /// The lines from `first_start` on, valid until the next call. What follows the last break is a line only
  /// in the last text of a file.
  LineBlock index(std::string_view text, size_t first_start, bool is_last);

 private:
  bool is_break(char byte) const { return byte == bytes_.line_feed || byte == bytes_.carriage_return; }
  void drop_false_marks(std::string_view text, size_t first_start, SearchResult& found);
  size_t pair_line_breaks(std::string_view text, size_t break_count, bool is_last);

  SearchedBytes bytes_;
  std::optional<char> escape_;
  const SeparatorSearch& search_;
  size_t capacity_ = 0;
  /// Both begin with a mark that is made up, before the first line.
  std::unique_ptr<uint32_t[]> marks_;
  std::unique_ptr<uint32_t[]> breaks_;
  /// Only where a line does not open with the mark that closes the one before, as after CRLF.
  std::vector<uint32_t> opens_;
};

}  // namespace hq
