#include "serde/text/line_index.hpp"

#include <cstring>

namespace hq {

void LineBlock::find_fields(size_t field, size_t first_line, std::span<const uint32_t> rows,
                            FieldSpan* __restrict spans) const {
  const uint32_t* all_marks = marks;
  const uint32_t* row_opens = opens + first_line;
  const uint32_t* row_closes = closes + first_line;
#pragma GCC unroll 4
  for (const uint32_t row : rows) {
    const size_t mark = row_opens[row] + field;
    if (mark < row_closes[row]) [[likely]] {
      std::memcpy(spans, all_marks + mark, sizeof(FieldSpan));
    } else {
      *spans = {0, 0};
    }
    ++spans;
  }
}

LineBlock LineIndex::index(std::string_view text, size_t first_start, bool is_last) {
  const size_t blocks = (text.size() + search_block_bytes - 1) / search_block_bytes;
  if (const size_t needed = (blocks + 2) * search_block_bytes; needed > capacity_) {
    capacity_ = needed + needed / 8;
    marks_ = std::make_unique_for_overwrite<uint32_t[]>(capacity_);
    breaks_ = std::make_unique_for_overwrite<uint32_t[]>(capacity_);
  }
  marks_[0] = static_cast<uint32_t>(first_start) - 1;
  breaks_[0] = 0;
  SearchResult found = search_.mark(text.data(), blocks, bytes_, &marks_[1], &breaks_[1]);
  // The last block reaches into the padding.
  while (found.mark_count > 0 && marks_[found.mark_count] >= text.size()) {
    found.break_count -= breaks_[found.break_count] == found.mark_count ? 1 : 0;
    --found.mark_count;
  }
  // Hive splits at the separator first, so one that is the escape character too escapes nothing.
  const bool has_escape =
      escape_ && escape_ != bytes_.separator && text.find(*escape_) != std::string_view::npos;
  if (has_escape || first_start > 0) {
    drop_false_marks(text, first_start, found);
  }
  if (is_last && text.size() > first_start && !is_break(text.back())) {
    marks_[++found.mark_count] = static_cast<uint32_t>(text.size());
    breaks_[++found.break_count] = static_cast<uint32_t>(found.mark_count);
  }

  LineBlock block{.text = text,
                  .marks = marks_.get(),
                  .opens = breaks_.get(),
                  .closes = &breaks_[1],
                  .count = found.break_count,
                  .is_ascii = found.is_ascii,
                  .has_escape = has_escape};
  if (found.has_carriage_return && bytes_.carriage_return != bytes_.line_feed) {
    block.count = pair_line_breaks(text, found.break_count, is_last);
    block.opens = opens_.data();
  }
  return block;
}

/// Those are escaped separators, and bytes of a byte order mark that happen to be searched for.
void LineIndex::drop_false_marks(std::string_view text, size_t first_start, SearchResult& found) {
  uint32_t kept = 0;
  found.break_count = 0;
  for (size_t mark = 1; mark <= found.mark_count; ++mark) {
    const uint32_t place = marks_[mark];
    const bool ends_line = is_break(text[place]);
    size_t escapes = 0;
    while (!ends_line && escapes < place && text[place - escapes - 1] == escape_ &&
           escape_ != bytes_.separator) {
      ++escapes;
    }
    if (place >= first_start && escapes % 2 == 0) {
      marks_[++kept] = place;
      if (ends_line) {
        breaks_[++found.break_count] = kept;
      }
    }
  }
  found.mark_count = kept;
}

/// Makes one break of each CRLF, and returns how many lines that leaves.
size_t LineIndex::pair_line_breaks(std::string_view text, size_t break_count, bool is_last) {
  opens_.resize(break_count + 1);
  opens_[0] = 0;
  size_t count = 0;
  for (size_t index = 1; index <= break_count; ++index) {
    const uint32_t mark = breaks_[index];
    const std::string_view rest = text.substr(marks_[mark]);
    if (!is_last && rest == "\r") {
      break;  // a line feed may follow in the next text
    }
    const uint32_t feeds = rest.starts_with("\r\n") && index < break_count ? 1 : 0;
    index += feeds;
    breaks_[++count] = mark;
    opens_[count] = mark + feeds;
  }
  return count;
}

}  // namespace hq
