#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "serde/serde.hpp"
#include "serde/text/line_index.hpp"
#include "serde/text/text_window.hpp"

namespace hq {

struct LineFormat {
  char separator = '\1';
  /// A separator that follows this is none.
  std::optional<char> escape;
  /// What ends a line, in place of LF, CRLF and CR.
  std::optional<char> terminator;
  size_t header_lines = 0;
  size_t footer_lines = 0;
  /// As `encoding_name` gives it.
  std::string encoding;
  /// How much is read at a time: about a batch of rows, and little enough to stay in a core's own cache.
  size_t block_bytes = size_t{256} << 10;
  /// A smaller range is cheaper to copy than to map.
  uint64_t least_mapped_bytes = uint64_t{1} << 20;
  const SeparatorSearch* search = separator_searches().data();
};

/// Cuts text files into lines, a block at a time. It takes care of codecs, the encoding, a byte order mark,
/// headers and footers. As in Hadoop, a range has the lines that start after its begin and not after its end;
/// the first range has the first line too.
class LineReader {
 public:
  explicit LineReader(LineFormat format);

  void open(const FileRange& range);
  /// `lines` stays until `next` has returned false.
  void open_lines(std::string_view lines);
  /// Moves to the next block, which may have no lines. False at the range's end.
  bool next();

  const LineBlock& block() const { return block_; }
  /// While a copy of this lives, the block's text stays as it is.
  std::shared_ptr<const void> text_owner() const { return window_.owner(); }
  const FileRange& range() const { return range_; }
  /// How far into the stored bytes the block reaches.
  uint64_t position() const;
  /// The number in the file, from 1, of a line of the block. It may have to read the file up to the range.
  uint64_t line_number(size_t line);

 private:
  void open_window();
  void start(uint64_t offset, size_t lines_to_drop);
  uint64_t header_end(const FileRange& range) const;
  size_t next_read_bytes(uint64_t offset, size_t kept) const;
  size_t inspect_file_start() const;
  void choose_lines();

  LineFormat format_;
  FileRange range_;
  TextWindow window_;
  LineIndex index_;
  /// Whether offsets in the text are offsets in the file: no codec and no encoding is between them.
  bool is_plain_ = true;
  /// Lines that start after this are not the range's.
  uint64_t last_start_ = UINT64_MAX;
  size_t lines_to_drop_ = 0;
  bool done_ = true;
  /// The lines before the block, from where reading began; and those before that, once they are counted.
  uint64_t lines_read_ = 0;
  std::optional<uint64_t> lines_unread_;
  /// The block's bytes from here on open the next block.
  size_t used_bytes_ = 0;
  LineBlock block_;
};

}  // namespace hq
