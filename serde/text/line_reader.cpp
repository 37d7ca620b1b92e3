#include "serde/text/line_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstring>

#include "serde/codecs/codec.hpp"
#include "serde/text/encoding.hpp"

namespace hq {
namespace {

/// How much is read past a range's end in the hope of finding the end of its last line.
constexpr size_t overshoot_bytes = size_t{2} << 10;
constexpr size_t max_spare_buffers = 2;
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

bool is_unshared(const std::shared_ptr<char[]>& buffer) {
  if (buffer.use_count() != 1) {
    return false;
  }
  // Another thread may have let go of it just now: its reads must come before our writes.
  std::atomic_thread_fence(std::memory_order_acquire);
  return true;
}

}  // namespace

LineReader::LineReader(LineFormat format) : format_(std::move(format)) {
  searched_.separator = format_.separator;
  if (format_.terminator) {
    searched_.line_feed = *format_.terminator;
    searched_.carriage_return = *format_.terminator;
  }
}

void LineReader::open(const FileRange& range) {
  range_ = range;
  // From the last byte of the header on, the first line that a range may have is the first of the data.
  const bool after_header = range.begin > 0 && format_.header_lines > 0;
  const uint64_t begin = after_header ? std::max(range.begin, header_end(range) - 1) : range.begin;
  auto source = make_file_source(range.file.path, begin);
  const Codec* codec = codec_of_file(range.file.path);
  if (codec != nullptr) {
    source = decompress(*codec, std::move(source), range.file.path);
  }
  if (!format_.encoding.empty()) {
    source = decode_text(format_.encoding, std::move(source));
  }
  is_plain_ = codec == nullptr && format_.encoding.empty();
  last_start_ = is_plain_ && range.end < range.file.size ? range.end : UINT64_MAX;
  lines_read_ = 0;
  lines_unread_ = begin == 0 ? std::optional<uint64_t>(0) : std::nullopt;
  range_.begin = begin;
  start(std::move(source), begin, begin == 0 ? format_.header_lines : 1);
}

void LineReader::open_lines(std::string_view lines) {
  lines_read_ += block_.count;
  lines_unread_ = 0;
  is_plain_ = false;
  start(make_memory_source(lines), block_.offset + block_.bytes, 0);
}

void LineReader::start(std::unique_ptr<ByteSource> source, uint64_t offset, size_t lines_to_drop) {
  source_ = std::move(source);
  lines_to_drop_ = lines_to_drop;
  source_ended_ = false;
  done_ = false;
  used_bytes_ = 0;
  block_ = {.offset = offset};
}

/// Where the first line after the header starts, or a place past the file's end.
uint64_t LineReader::header_end(const FileRange& range) const {
  LineFormat format = format_;
  format.block_bytes = std::min(format.block_bytes, overshoot_bytes);
  LineReader head(format);
  head.open({range.file, 0, range.file.size});
  while (head.next()) {
    if (head.block_.count > 0) {
      return head.block_.offset + head.block_.starts[0];
    }
  }
  return range.file.size + 1;
}

bool LineReader::next() {
  if (done_) {
    source_.reset();
    return false;
  }
  lines_read_ += block_.count;
  fill();
  const size_t first_start = block_.offset == 0 ? inspect_file_start() : 0;
  const char last = block_.bytes > first_start ? text()[block_.bytes - 1] : searched_.line_feed;
  if (source_ended_ && last != searched_.line_feed) {
    text()[block_.bytes++] = searched_.line_feed;
  }
  choose_lines(find_lines(first_start));
  return true;
}

size_t LineReader::next_read_bytes(size_t kept) const {
  size_t bytes = format_.block_bytes;
  if (is_plain_) {
    const uint64_t end = std::min(last_start_, range_.file.size);
    bytes = std::min<uint64_t>(bytes, end - std::min(end, block_.offset + kept) + overshoot_bytes);
  }
  // Doubling keeps the work linear when a line is longer than a block.
  return std::max(bytes, std::min(kept, max_line_bytes + 1 - kept));
}

void LineReader::fill() {
  const size_t kept = block_.bytes - used_bytes_;
  block_.offset += used_bytes_;
  if (kept > max_line_bytes) {
    throw execution_error(fmt::format("{} has a record of more than {} MiB, at byte {}; is it a text file?",
                                      range_.file.path, max_line_bytes >> 20, block_.offset));
  }
  size_t wanted = next_read_bytes(kept);
  // Going a little over the usual size would take a new buffer.
  if (kept < format_.block_bytes / 2) {
    wanted = std::min(wanted, format_.block_bytes - kept);
  }
  make_room(kept, kept + wanted);
  const size_t count = source_->read({text() + kept, wanted});
  source_ended_ = count < wanted;
  block_.text = text();
  block_.bytes = kept + count;
}

/// Leaves `buffer_` ours alone, with room for `bytes`, and the unused end of the last block at its start.
void LineReader::make_room(size_t kept, size_t bytes) {
  if (bytes <= capacity_ && is_unshared(buffer_)) {
    std::memmove(text(), text() + used_bytes_, kept);
    return;
  }
  const std::shared_ptr<char[]> old = std::move(buffer_);
  buffer_ = nullptr;
  if (bytes > capacity_) {
    capacity_ = std::max(bytes, std::min(2 * capacity_, format_.block_bytes));
    spare_buffers_.clear();
    const size_t words = capacity_ / search_block_bytes + 1;
    bitmap_ = std::make_unique_for_overwrite<uint64_t[]>(words + bitmap_padding_words);
    ends_ = std::make_unique_for_overwrite<uint32_t[]>((words + 1) * search_block_bytes);
  } else if (auto spare = std::find_if(spare_buffers_.begin(), spare_buffers_.end(), is_unshared);
             spare != spare_buffers_.end()) {
    buffer_ = std::exchange(*spare, old);
  } else {
    spare_buffers_.insert(spare_buffers_.begin(), old);
    spare_buffers_.resize(std::min(spare_buffers_.size(), max_spare_buffers));
  }
  if (!buffer_) {
    buffer_ = std::make_shared_for_overwrite<char[]>(capacity_ + 2 * LineBlock::padding);
    std::memset(buffer_.get(), 0, LineBlock::padding);
  }
  if (kept > 0) {
    std::memcpy(text(), old.get() + LineBlock::padding + used_bytes_, kept);
  }
}

/// Refuses what is plainly no text, and returns where the first line starts.
size_t LineReader::inspect_file_start() {
  const std::string_view start(text(), block_.bytes);
  for (const Signature& signature : signatures) {
    if (start.starts_with(signature.start) && !range_.file.path.empty()) {
      throw execution_error(
          fmt::format("Cannot read {} as text: it {}", range_.file.path, signature.verdict));
    }
  }
  return start.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
}

/// Fills the bitmap and the bounds of the whole lines, and counts those. One start more follows theirs.
size_t LineReader::find_lines(size_t first_start) {
  const size_t blocks = (block_.bytes + search_block_bytes - 1) / search_block_bytes;
  // The filler is no line break, so a stray mark that it leaves lies after every line.
  std::memset(text() + block_.bytes, searched_.line_feed == ' ' ? '.' : ' ', LineBlock::padding - 1);
  const SearchResult found = format_.search->mark(text(), blocks, searched_, bitmap_.get(), ends_.get());
  std::fill_n(bitmap_.get() + blocks, bitmap_padding_words, ~uint64_t{0});
  block_.bitmap = bitmap_.get();
  block_.is_ascii = found.is_ascii;
  block_.has_escape = false;
  if (format_.escape) {
    unmark_escaped_separators();
  }

  if (found.break_count >= starts_capacity_) {
    starts_capacity_ = 2 * found.break_count + 1;
    starts_ = std::make_unique_for_overwrite<uint32_t[]>(starts_capacity_);
  }
  uint32_t* __restrict starts = starts_.get();
  uint32_t* __restrict ends = ends_.get();
  starts[0] = static_cast<uint32_t>(first_start);
  if (!found.has_carriage_return || format_.terminator) {
    for (size_t line = 0; line < found.break_count; ++line) {
      starts[line + 1] = ends[line] + 1;
    }
    return found.break_count;
  }
  size_t count = 0;
  for (size_t index = 0; index < found.break_count; ++index) {
    const uint32_t end = ends[index];
    const bool is_return = text()[end] == '\r';
    if (is_return && end + 1 == block_.bytes) {
      break;  // a line feed may follow in the next block
    }
    const uint32_t feeds = is_return && text()[end + 1] == '\n' ? 1 : 0;
    index += feeds;
    ends[count++] = end;
    starts[count] = end + 1 + feeds;
  }
  return count;
}

void LineReader::unmark_escaped_separators() {
  const std::string_view all(text(), block_.bytes);
  for (size_t at = all.find(*format_.escape); at != std::string_view::npos;
       at = all.find(*format_.escape, at)) {
    block_.has_escape = true;
    ++at;
    // Hive splits at the separator first, so one that is the escape character too escapes nothing.
    if (at == all.size() || *format_.escape == format_.separator) {
      return;
    }
    if (all[at] != searched_.line_feed && all[at] != searched_.carriage_return) {
      bitmap_[at / 64] &= ~(uint64_t{1} << (at % 64));
      ++at;
    }
  }
}

/// Makes the block of those among `count` whole lines that are the range's data.
void LineReader::choose_lines(size_t count) {
  const uint32_t* starts = starts_.get();
  const size_t dropped = std::min(lines_to_drop_, count);
  lines_to_drop_ -= dropped;
  lines_read_ += dropped;
  // Lines that may turn out to be the footer wait for the next block.
  count -= std::min(format_.footer_lines, count - dropped);
  // A byte order mark stays with the first line, so that it is looked for in one place only.
  used_bytes_ = count == 0 ? 0 : starts[count];
  done_ = source_ended_;
  const auto file_offset = [&](size_t line) {
    return block_.offset == 0 && line == 0 ? 0 : block_.offset + starts[line];
  };
  const bool within_foreign_line = lines_to_drop_ > 0 && range_.begin > 0;
  if ((within_foreign_line ? block_.offset + block_.bytes : file_offset(count)) > last_start_) {
    done_ = true;
    while (count > dropped && file_offset(count - 1) > last_start_) {
      --count;
    }
  }
  block_.starts = starts + dropped;
  block_.ends = ends_.get() + dropped;
  block_.count = count - dropped;
}

uint64_t LineReader::position() const {
  if (is_plain_) {
    return block_.offset + used_bytes_;
  }
  return source_ ? source_->position() : range_.file.size;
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
