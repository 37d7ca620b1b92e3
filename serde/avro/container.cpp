#include "serde/avro/container.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "core/limits.hpp"
#include "serde/avro/binary.hpp"

namespace hq::avro {
namespace {

constexpr std::string_view container_magic = "Obj\1";
constexpr uint64_t marker_bytes = 16;
/// Two longs.
constexpr uint64_t most_block_header_bytes = 20;
constexpr uint64_t search_bytes = 64 << 10;
constexpr uint64_t most_header_bytes = 64 << 20;

}  // namespace

ContainerReader::ContainerReader(std::unique_ptr<InputFile> file, uint64_t size)
    : file_(std::move(file)), size_(size) {
  if (read(0, container_magic.size()) != container_magic) {
    throw execution_error("it is in another format, since it does not start with 'Obj'");
  }
  read_header();
  if (!metadata_.contains("avro.schema")) {
    throw execution_error("its header has no schema");
  }
  codec_ = &block_codec(metadata("avro.codec").value_or("null"));
}

/// The header does not say how long it is, so this tries more and more of the file.
void ContainerReader::read_header() {
  for (uint64_t length = 4096;; length *= 4) {
    const std::string bytes = read(0, length);
    Cursor cursor(std::string_view(bytes).substr(container_magic.size()));
    try {
      cursor.items([&] {
        const std::string key(cursor.sized());
        metadata_[key] = cursor.sized();
      });
      marker_ = cursor.take(marker_bytes);
      first_block_ = bytes.size() - cursor.rest().size();
      return;
    } catch (const Error&) {
      if (length >= std::min(size_, most_header_bytes)) {
        throw execution_error("its header is cut off or corrupt");
      }
    }
  }
}

std::string ContainerReader::read(uint64_t offset, uint64_t count) const {
  std::string bytes(std::min(count, size_ - std::min(size_, offset)), '\0');
  if (file_->read(offset, bytes) != bytes.size()) {
    throw execution_error("it was cut short meanwhile");
  }
  return bytes;
}

std::optional<std::string> ContainerReader::metadata(const std::string& key) const {
  const auto found = metadata_.find(key);
  return found == metadata_.end() ? std::nullopt : std::optional(found->second);
}

void ContainerReader::start(uint64_t begin, uint64_t end) {
  end_ = end;
  position_ = first_block_;
  if (begin <= first_block_ - marker_bytes) {
    return;
  }
  position_ = size_;
  for (uint64_t offset = begin; offset < std::min(end, size_); offset += search_bytes) {
    if (const size_t found = read(offset, search_bytes + marker_bytes - 1).find(marker_);
        found != std::string::npos) {
      position_ = offset + found + marker_bytes;
      return;
    }
  }
}

bool ContainerReader::next(Block& block) {
  if (position_ >= size_ || position_ - marker_bytes >= end_) {
    return false;
  }
  const std::string header = read(position_, most_block_header_bytes);
  Cursor cursor(header);
  block.offset = position_;
  block.records = static_cast<uint64_t>(cursor.number());
  const auto length = static_cast<uint64_t>(cursor.number());
  const uint64_t start = position_ + header.size() - cursor.rest().size();
  if (length > size_ || start + length + marker_bytes > size_) {
    throw execution_error(
        fmt::format("it is cut off or corrupt: the block at byte {} runs past its end", position_));
  }
  check_record_bytes(length, "a block of records");
  std::string stored = read(start, length + marker_bytes);
  if (!stored.ends_with(marker_)) {
    throw execution_error(
        fmt::format("it is corrupt: the block at byte {} does not end with the sync marker", position_));
  }
  stored.resize(length);
  block.bytes = codec_->decompress != nullptr ? codec_->decompress(stored) : std::move(stored);
  if (block.records > block.bytes.size() + most_empty_values) {
    throw execution_error(
        fmt::format("it is corrupt: the block at byte {} has more records than bytes", position_));
  }
  position_ = start + length + marker_bytes;
  return true;
}

ContainerWriter::ContainerWriter(ByteSink& output, Properties metadata, const BlockCodec& codec)
    : output_(output), codec_(codec), marker_(marker_bytes, '\0') {
  std::random_device device;
  std::ranges::generate(marker_, [&] { return static_cast<char>(device()); });
  metadata["avro.codec"] = codec.name;
  std::string header(container_magic);
  append_count(header, metadata.size());
  for (const auto& [key, value] : metadata) {
    append_sized(header, key);
    append_sized(header, value);
  }
  append_count(header, 0);
  output_.write(header + marker_);
}

void ContainerWriter::write_block(uint64_t records, std::string_view bytes) {
  check_record_bytes(bytes.size(), "A block of rows to be written");
  std::string block;
  append_count(block, records);
  codec_.compress != nullptr ? append_sized(block, codec_.compress(bytes)) : append_sized(block, bytes);
  check_record_bytes(block.size(), "A block of rows to be written");
  output_.write(block += marker_);
}

}  // namespace hq::avro
