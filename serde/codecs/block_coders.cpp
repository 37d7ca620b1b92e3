#include <lz4.h>
#include <snappy.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "serde/codecs/coders.hpp"

// Hadoop's framing of snappy and lz4. A block is its plain length and then chunks, each its compressed length
// and bytes, until they make up the plain length. Lengths have four bytes, the highest first.
namespace hq {
namespace {

constexpr size_t length_bytes = 4;
/// Hadoop reads a chunk into a buffer of 256 KiB, which it must fit both plain and compressed.
constexpr size_t written_block_bytes = size_t{128} << 10;

struct ChunkFormat {
  /// Appends to `out`.
  void (*pack)(std::string_view plain, std::string& out);
  /// Replaces `out` with at most `limit` bytes, or returns false.
  bool (*unpack)(std::string_view packed, size_t limit, std::string& out);
  /// How the library's own file format starts, which is not Hadoop's.
  std::string_view foreign_magic;
};

void pack_snappy(std::string_view plain, std::string& out) {
  const size_t start = out.size();
  size_t size = snappy::MaxCompressedLength(plain.size());
  out.resize(start + size);
  snappy::RawCompress(plain.data(), plain.size(), out.data() + start, &size);
  out.resize(start + size);
}

bool unpack_snappy(std::string_view packed, size_t limit, std::string& out) {
  constexpr size_t highest_ratio = 32;
  size_t size = 0;
  if (!snappy::GetUncompressedLength(packed.data(), packed.size(), &size) ||
      size > std::min(limit, packed.size() * highest_ratio)) {
    return false;
  }
  out.resize(size);
  return snappy::RawUncompress(packed.data(), packed.size(), out.data());
}

void pack_lz4(std::string_view plain, std::string& out) {
  const size_t start = out.size();
  const int room = LZ4_compressBound(static_cast<int>(plain.size()));
  out.resize(start + static_cast<size_t>(room));
  const int size =
      LZ4_compress_default(plain.data(), out.data() + start, static_cast<int>(plain.size()), room);
  out.resize(start + static_cast<size_t>(size));
}

bool unpack_lz4(std::string_view packed, size_t limit, std::string& out) {
  constexpr size_t highest_ratio = 255;
  out.resize(std::min(limit, packed.size() * highest_ratio));
  const int size = LZ4_decompress_safe(packed.data(), out.data(), static_cast<int>(packed.size()),
                                       static_cast<int>(out.size()));
  out.resize(static_cast<size_t>(std::max(size, 0)));
  return size >= 0;
}

constexpr ChunkFormat snappy_chunks{pack_snappy, unpack_snappy, {"\xff\x06\0\0", 4}};
constexpr ChunkFormat lz4_chunks{pack_lz4, unpack_lz4, "\x04\x22\x4d\x18"};

/// Moves input to the end of `buffer` until that has `size` bytes, and tells whether it has.
bool gather_bytes(std::string_view& input, std::string& buffer, size_t size) {
  const size_t count = std::min(size - buffer.size(), input.size());
  buffer += input.substr(0, count);
  input.remove_prefix(count);
  return buffer.size() == size;
}

/// Tells whether all of `ready` has gone.
bool hand_over_bytes(std::string_view& ready, std::span<char>& output) {
  const size_t count = ready.copy(output.data(), output.size());
  ready.remove_prefix(count);
  output = output.subspan(count);
  return ready.empty();
}

/// Takes each block for a stream of its own.
class BlockDecoder : public Coder {
 public:
  explicit BlockDecoder(const ChunkFormat& format) : format_(format) {}

  bool run(std::string_view& input, std::span<char>& output, bool /*last*/) override {
    while (hand_over_bytes(ready_, output)) {
      if (next_ == Part::chunk_length && block_left_ == 0) {
        return true;
      }
      if (!gather_bytes(input, part_, next_ == Part::chunk ? chunk_bytes_ : length_bytes)) {
        break;
      }
      take_part();
      part_.clear();
    }
    return false;
  }

 private:
  enum class Part : uint8_t { block_length, chunk_length, chunk };

  void take_part() {
    if (next_ == Part::block_length) {
      if (part_ == format_.foreign_magic) {
        throw execution_error("it has the frames of the command-line tool, not Hadoop's");
      }
      block_left_ = length();
      next_ = Part::chunk_length;
    } else if (next_ == Part::chunk_length) {
      chunk_bytes_ = length();
      check_record_bytes(chunk_bytes_, "a compressed chunk");
      next_ = Part::chunk;
    } else {
      if (part_.empty() || !format_.unpack(part_, std::min(block_left_, max_record_bytes), plain_)) {
        throw execution_error("the data is corrupt");
      }
      block_left_ -= plain_.size();
      ready_ = plain_;
      next_ = Part::chunk_length;
    }
  }

  size_t length() const {
    size_t value = 0;
    for (const char byte : part_) {
      value = value << 8 | static_cast<unsigned char>(byte);
    }
    if (value > INT32_MAX) {
      throw execution_error("a length is corrupt");
    }
    return value;
  }

  const ChunkFormat& format_;
  Part next_ = Part::block_length;
  std::string part_;
  size_t block_left_ = 0;
  size_t chunk_bytes_ = 0;
  std::string plain_;
  std::string_view ready_;
};

class BlockEncoder : public Coder {
 public:
  explicit BlockEncoder(const ChunkFormat& format) : format_(format) {}

  bool run(std::string_view& input, std::span<char>& output, bool last) override {
    while (hand_over_bytes(ready_, output)) {
      if (!gather_bytes(input, plain_, written_block_bytes) &&
          (!last || (plain_.empty() && !block_.empty()))) {
        return last;
      }
      pack_block();
    }
    return false;
  }

 private:
  /// No bytes at all make a block of length 0, as in Hadoop.
  void pack_block() {
    block_.assign(plain_.empty() ? length_bytes : 2 * length_bytes, '\0');
    if (!plain_.empty()) {
      format_.pack(plain_, block_);
      put_length(0, plain_.size());
      put_length(length_bytes, block_.size() - 2 * length_bytes);
    }
    plain_.clear();
    ready_ = block_;
  }

  void put_length(size_t offset, size_t value) {
    for (size_t i = length_bytes; i-- > 0; value >>= 8) {
      block_[offset + i] = static_cast<char>(value);
    }
  }

  const ChunkFormat& format_;
  std::string plain_;
  std::string block_;
  std::string_view ready_;
};

}  // namespace

std::unique_ptr<Coder> make_snappy_decoder() {
  return std::make_unique<BlockDecoder>(snappy_chunks);
}

std::unique_ptr<Coder> make_snappy_encoder() {
  return std::make_unique<BlockEncoder>(snappy_chunks);
}

std::unique_ptr<Coder> make_lz4_decoder() {
  return std::make_unique<BlockDecoder>(lz4_chunks);
}

std::unique_ptr<Coder> make_lz4_encoder() {
  return std::make_unique<BlockEncoder>(lz4_chunks);
}

}  // namespace hq
