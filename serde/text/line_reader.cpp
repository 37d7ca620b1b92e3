#include "serde/text/line_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limits.hpp"
#include "serde/codecs/codec.hpp"
#include "serde/text/encoding.hpp"

namespace hq {
namespace {

/// How much is read past a range's end in the hope of finding the end of its last line.
constexpr size_t overshoot_bytes = size_t{2} << 10;
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

struct Signature {
  std::string_view start;
  std::string_view verdict;
};

/// How files start that would make nonsense as text.
constexpr Signature signatures[] = {
    {"\x1f\x8b\x08", "is compressed with gzip, but its name does not end in .gz"},
    {"BZh91AY&SY", "is compressed with bzip2, but its name does not end in .bz2"},
    {"PAR1\x15", "is a Parquet file"},
    {"Obj\x01\x04", "is an Avro file"},
    {"SEQ\x06", "is a SequenceFile"},
    {"PK\x03\x04", "is a zip archive or a spreadsheet"},
};

SearchedBytes searched_bytes(const LineFormat& format) {
  return {format.separator, format.terminator.value_or('\n'), format.terminator.value_or('\r')};
}

bool has_line_break(std::string_view text, const LineFormat& format) {
  return text.find(format.terminator.value_or('\n')) != std::string_view::npos ||
         (!format.terminator && text.find('\r') != std::string_view::npos);
}

}  // namespace

LineReader::LineReader(LineFormat format)
    : format_(std::move(format)), index_(searched_bytes(format_), format_.escape, *format_.search) {}

void LineReader::open(const FileRange& range) {
  range_ = range;
  // From the last byte of the header on, the first line that a range may have is the first of the data.
  if (range.begin > 0 && format_.header_lines > 0) {
    range_.begin = std::max(range.begin, header_end(range) - 1);
  }
  open_window();
  last_start_ = is_plain_ && range.end < range.file.size ? range.end : UINT64_MAX;
  lines_read_ = 0;
  lines_unread_ = range_.begin == 0 ? std::optional<uint64_t>(0) : std::nullopt;
  start(range_.begin, range_.begin == 0 ? format_.header_lines : 1);
}

void LineReader::open_window() {
  const std::string& path = range_.file.path;
  const Codec* codec = codec_of_file(path);
  is_plain_ = codec == nullptr && format_.encoding.empty();
  if (is_plain_ && range_.end > range_.begin && range_.end - range_.begin >= format_.least_mapped_bytes) {
    if (auto mapping = file_system_for(path).open(path)->map(range_.begin)) {
      window_.open(std::move(mapping));
      return;
    }
  }
  auto source = make_file_source(path, range_.begin);
  if (codec != nullptr) {
    source = decompress(*codec, std::move(source), path);
  }
  if (!format_.encoding.empty()) {
    source = decode_text(format_.encoding, std::move(source));
  }
  window_.open(std::move(source));
}

void LineReader::open_lines(std::string_view lines) {
  lines_read_ += block_.count;
  lines_unread_ = 0;
  is_plain_ = false;
  window_.open(make_memory_source(lines));
  start(block_.offset + block_.text.size(), 0);
}

void LineReader::start(uint64_t offset, size_t lines_to_drop) {
  lines_to_drop_ = lines_to_drop;
  done_ = false;
  used_bytes_ = 0;
  block_ = {.offset = offset};
}

/// Where the first line after the header starts, or a place past the file's end.
uint64_t LineReader::header_end(const FileRange& range) const {
  LineFormat format = format_;
  format.block_bytes = std::min(format.block_bytes, overshoot_bytes);
  format.least_mapped_bytes = UINT64_MAX;
  LineReader head(format);
  head.open({range.file, 0, range.file.size});
  while (head.next()) {
    if (head.block_.count > 0) {
      return head.block_.offset + head.block_.start(0);
    }
  }
  return range.file.size + 1;
}

bool LineReader::next() {
  if (done_) {
    window_.close();
    return false;
  }
  lines_read_ += block_.count;
  const uint64_t offset = block_.offset + used_bytes_;
  const size_t kept = block_.text.size() - used_bytes_;
  if (kept > max_record_bytes) {
    throw execution_error(fmt::format("{} has a record of more than {} MiB, at byte {}; is it a text file?",
                                      range_.file.path, max_record_bytes >> 20, offset));
  }
  window_.slide(used_bytes_, next_read_bytes(offset, kept));
  if (is_plain_ && window_.is_last() && offset + window_.text().size() < range_.file.size) {
    throw execution_error(fmt::format("Cannot read {}: it was cut short meanwhile", range_.file.path));
  }
  const size_t first_line = offset == 0 ? inspect_file_start() : 0;
  // An index takes eight times the text's room, so the start of a very long line gets none.
  const bool is_unfinished =
      kept >= format_.block_bytes && !window_.is_last() && !has_line_break(window_.text(), format_);
  block_ = is_unfinished ? LineBlock{.text = window_.text()}
                         : index_.index(window_.text(), first_line, window_.is_last());
  block_.offset = offset;
  choose_lines();
  return true;
}

size_t LineReader::next_read_bytes(uint64_t offset, size_t kept) const {
  size_t bytes = format_.block_bytes;
  if (is_plain_) {
    const uint64_t end = std::min(last_start_, range_.file.size);
    bytes = std::min<uint64_t>(bytes, end - std::min(end, offset + kept) + overshoot_bytes);
  }
  // Doubling keeps the work linear when a line is longer than a block.
  return std::max(bytes, std::min(kept, max_record_bytes + 1 - kept));
}

/// Refuses what is plainly no text, and returns where the first line starts.
size_t LineReader::inspect_file_start() const {
  const std::string_view start = window_.text();
  for (const Signature& signature : signatures) {
    if (start.starts_with(signature.start) && !range_.file.path.empty()) {
      throw execution_error(
          fmt::format("Cannot read {} as text: it {}", range_.file.path, signature.verdict));
    }
  }
  return start.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
}

/// Narrows the block to the lines that are the range's data.
void LineReader::choose_lines() {
  size_t count = block_.count;
  const size_t dropped = std::min(lines_to_drop_, count);
  lines_to_drop_ -= dropped;
  lines_read_ += dropped;
  // Lines that may turn out to be the footer wait for the next block.
  count -= std::min(format_.footer_lines, count - dropped);
  // A byte order mark stays with the first line, so that it is looked for in one place only.
  const auto start_of = [&](size_t line) { return line == 0 ? 0 : block_.start(line); };
  used_bytes_ = std::min<size_t>(start_of(count), block_.text.size());
  done_ = window_.is_last();
  const bool within_foreign_line = lines_to_drop_ > 0 && range_.begin > 0;
  if (block_.offset + (within_foreign_line ? block_.text.size() : start_of(count)) > last_start_) {
    done_ = true;
    while (count > dropped && block_.offset + start_of(count - 1) > last_start_) {
      --count;
    }
  }
  block_.opens += dropped;
  block_.closes += dropped;
  block_.count = count - dropped;
}

uint64_t LineReader::position() const {
  if (is_plain_) {
    return block_.offset + used_bytes_;
  }
  return window_.source() != nullptr ? window_.source()->position() : range_.file.size;
}

uint64_t LineReader::line_number(size_t line) {
  if (!lines_unread_) {
    LineFormat format = format_;
    format.header_lines = 0;
    LineReader before(format);
    before.open({range_.file, 0, range_.begin});
    uint64_t count = 0;
    while (before.next()) {
      count += before.block_.count;
    }
    // The last of them is the one that this reader dropped.
    lines_unread_ = count - 1;
  }
  return *lines_unread_ + lines_read_ + line + 1;
}

}  // namespace hq
