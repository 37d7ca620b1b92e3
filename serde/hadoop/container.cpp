#include "serde/hadoop/container.hpp"

#include <algorithm>
#include <random>

#include "core/limits.hpp"
#include "core/writable.hpp"
#include "serde/codecs/buffers.hpp"

namespace hq {
namespace {

constexpr std::string_view sequence_magic = "SEQ\6";
constexpr std::string_view rcfile_magic = "RCF\1";
/// RCFiles once began as SequenceFiles with this key.
constexpr std::string_view old_rcfile_key = "org.apache.hadoop.hive.ql.io.RCFile$KeyBuffer";
/// Stands before a marker, in the place of an entry's length.
constexpr std::string_view sync_escape = "\xFF\xFF\xFF\xFF";
constexpr size_t marker_bytes = 16;
constexpr uint64_t least_read_bytes = uint64_t{64} << 10;

Error cut_off() {
  return execution_error("it ends in the middle of a record, so it is cut off or corrupt");
}

uint32_t size_from(int64_t number) {
  if (number < 0 || number > INT32_MAX) {
    throw execution_error(fmt::format("it is corrupt: {} is no length", number));
  }
  return static_cast<uint32_t>(number);
}

}  // namespace

ContainerInput::ContainerInput(const FileRange& range, bool is_rcfile)
    : range_(range), file_(file_system_for(range.file.path).open(range.file.path)) {
  if (range.file.size == 0) {
    return;
  }
  read_header(is_rcfile);
  if (range.begin > 0) {
    find_sync(std::max(range.begin, position_));
  }
}

void ContainerInput::read_header(bool is_rcfile) {
  const std::string magic(take(std::min<uint64_t>(range_.file.size, sequence_magic.size())));
  if (magic != sequence_magic && magic != rcfile_magic) {
    throw execution_error(magic.starts_with("SEQ") ? "only version 6 of the format is supported"
                                                   : "it does not start as such a file does");
  }
  if (magic == sequence_magic) {
    header_.key_class = take_text();
    header_.value_class = take_text();
  }
  header_.is_rcfile = magic == rcfile_magic || header_.key_class == old_rcfile_key;
  if (header_.is_rcfile != is_rcfile) {
    throw execution_error(header_.is_rcfile ? "it is an RCFile" : "it is a SequenceFile");
  }
  const bool is_compressed = take(1)[0] != 0;
  header_.compresses_blocks = magic == sequence_magic && take(1)[0] != 0;
  if (is_compressed) {
    header_.codec = &codec_of_class(take_text());
  }
  for (uint32_t count = take_size(); count > 0; --count) {
    const std::string name = take_text();
    header_.metadata[name] = take_text();
  }
  sync_.assign(sync_escape).append(take(marker_bytes));
}

void ContainerInput::find_sync(uint64_t from) {
  for (; from < range_.end; from += least_read_bytes) {
    position_ = from;
    const size_t found = take(std::min(least_read_bytes + sync_.size(), range_.file.size - from)).find(sync_);
    if (found != std::string_view::npos) {
      position_ = from + found;
      return;
    }
  }
  position_ = range_.file.size;
}

void ContainerInput::seek(uint64_t position) {
  if (position > range_.file.size) {
    throw cut_off();
  }
  position_ = position;
}

bool ContainerInput::next_entry() {
  while (position_ < range_.file.size) {
    const uint64_t start = position_;
    const bool is_sync = take(sync_escape.size()) == sync_escape;
    position_ = start;
    if (!is_sync) {
      return true;
    }
    // A damaged marker is checked here even beyond the range, since the next range cannot find it.
    if (take(sync_.size()) != sync_) {
      throw execution_error(fmt::format("it is corrupt: the sync marker at byte {} is wrong", start));
    }
    if (start >= range_.end) {
      position_ = start;
      return false;
    }
  }
  return false;
}

std::string_view ContainerInput::take(uint64_t size) {
  if (position_ < buffer_start_ || position_ + size > buffer_start_ + buffer_.size()) {
    if (size > range_.file.size - position_) {
      throw cut_off();
    }
    check_record_bytes(size, "a record or block");
    buffer_start_ = position_;
    buffer_.resize(std::min(std::max(size, least_read_bytes), range_.file.size - position_));
    if (file_->read(position_, buffer_) < buffer_.size()) {
      throw cut_off();
    }
  }
  position_ += size;
  return {buffer_.data() + (position_ - size - buffer_start_), size};
}

uint32_t ContainerInput::take_size() {
  return size_from(ByteCursor(take(4)).take_big_endian(4));
}

uint32_t ContainerInput::take_vlong_size() {
  const size_t size = vlong_size(take(1)[0]);
  --position_;
  return size_from(ByteCursor(take(size)).take_vlong());
}

void ContainerInput::take_unpacked(uint64_t size, std::string& out) {
  const std::string_view stored = take(size);
  if (header_.codec == nullptr) {
    out = stored;
  } else {
    out = decompress_buffer(*header_.codec, stored, "a block");
  }
}

ContainerOutput::ContainerOutput(std::unique_ptr<ByteSink> sink, const ContainerHeader& header)
    : sink_(std::move(sink)), codec_(header.codec), sync_(sync_escape) {
  std::random_device random;
  while (sync_.size() < sync_escape.size() + marker_bytes) {
    append_big_endian(sync_, random(), 4);
  }
  std::string bytes(header.is_rcfile ? rcfile_magic : sequence_magic);
  if (!header.is_rcfile) {
    append_counted(bytes, header.key_class);
    append_counted(bytes, header.value_class);
  }
  bytes += compresses() ? '\1' : '\0';
  if (!header.is_rcfile) {
    bytes += header.compresses_blocks ? '\1' : '\0';
  }
  if (compresses()) {
    append_counted(bytes, full_class_name(*codec_));
  }
  append_big_endian(bytes, header.metadata.size(), 4);
  for (const auto& [name, value] : header.metadata) {
    append_counted(bytes, name);
    append_counted(bytes, value);
  }
  sink_->write(bytes + sync_.substr(sync_escape.size()));
}

std::string ContainerOutput::packed(std::string bytes) const {
  checked_length(bytes.size());
  return compresses() ? compress_buffer(*codec_, bytes) : std::move(bytes);
}

int64_t checked_length(size_t bytes) {
  check_record_bytes(bytes, "A row or block of rows to be written");
  return static_cast<int64_t>(bytes);
}

uint64_t extrapolate_rows(const FileStatus& file, uint64_t rows, uint64_t bytes) {
  return static_cast<uint64_t>(UInt128{rows} * file.size / std::max<uint64_t>(bytes, 1));
}

void require_format_class(const RowFormat& format, const std::string& name, std::string_view ending) {
  if (!name.ends_with(ending)) {
    throw unsupported(
        fmt::format("The SerDe {} with {}, as in {},", format.storage.serde, name, format.subject));
  }
}

}  // namespace hq
