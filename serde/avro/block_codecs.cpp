#include "serde/avro/block_codecs.hpp"

#include <fmt/core.h>
#include <lzma.h>
#include <snappy.h>
#include <zlib.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "serde/codecs/coders.hpp"

namespace hq::avro {
namespace {

Error corrupt_block() {
  return execution_error("a compressed block is corrupt");
}

/// Takes one whole stream through a coder.
template <std::unique_ptr<Coder> (*MakeCoder)()>
std::string run_whole(std::string_view input) {
  const std::unique_ptr<Coder> coder = MakeCoder();
  // One byte over the limit shows that it is passed.
  std::string output(std::min((2 * input.size()) + 1024, max_record_bytes + 1), '\0');
  for (size_t done = 0;;) {
    std::span<char> room = std::span(output).subspan(done);
    const size_t progress_before = input.size() + room.size();
    const bool ended = coder->run(input, room, true);
    done = output.size() - room.size();
    check_record_bytes(done, "a block of records");
    if (ended) {
      output.resize(done);
      return output;
    }
    if (input.size() + room.size() == progress_before) {
      throw corrupt_block();
    }
    output.resize(room.empty() ? std::min(2 * done, max_record_bytes + 1) : output.size());
  }
}

/// What follows a snappy block: the CRC-32 of what it stands for, the high byte first.
std::string snappy_checksum(std::string_view plain) {
  const auto crc =
      static_cast<uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(plain.data()), plain.size()));
  return {static_cast<char>(crc >> 24), static_cast<char>(crc >> 16), static_cast<char>(crc >> 8),
          static_cast<char>(crc)};
}

std::string compress_snappy_block(std::string_view plain) {
  std::string stored;
  snappy::Compress(plain.data(), plain.size(), &stored);
  return stored + snappy_checksum(plain);
}

std::string decompress_snappy_block(std::string_view stored) {
  const size_t length = stored.size() - std::min<size_t>(stored.size(), 4);
  if (size_t size = 0; snappy::GetUncompressedLength(stored.data(), length, &size)) {
    check_record_bytes(size, "a block of records");
  }
  std::string plain;
  // The check comes first, since Uncompress would allocate whatever length the block claims.
  if (!snappy::IsValidCompressedBuffer(stored.data(), length) ||
      !snappy::Uncompress(stored.data(), length, &plain) || stored.substr(length) != snappy_checksum(plain)) {
    throw corrupt_block();
  }
  return plain;
}

class XzCoder : public Coder {
 public:
  explicit XzCoder(bool compresses) {
    constexpr uint32_t preset = 1;
    const lzma_ret status = compresses ? lzma_easy_encoder(&stream_, preset, LZMA_CHECK_CRC64)
                                       : lzma_stream_decoder(&stream_, max_record_bytes, 0);
    if (status != LZMA_OK) {
      throw std::bad_alloc();
    }
  }
  XzCoder(const XzCoder&) = delete;
  XzCoder& operator=(const XzCoder&) = delete;
  ~XzCoder() override { lzma_end(&stream_); }

  bool run(std::string_view& input, std::span<char>& output, bool last) override {
    stream_.next_in = reinterpret_cast<const uint8_t*>(input.data());
    stream_.avail_in = input.size();
    stream_.next_out = reinterpret_cast<uint8_t*>(output.data());
    stream_.avail_out = output.size();
    const lzma_ret status = lzma_code(&stream_, last ? LZMA_FINISH : LZMA_RUN);
    input.remove_prefix(input.size() - stream_.avail_in);
    output = output.last(stream_.avail_out);
    if (status != LZMA_OK && status != LZMA_STREAM_END) {
      throw corrupt_block();
    }
    return status == LZMA_STREAM_END;
  }

 private:
  lzma_stream stream_{};
};

template <bool Compresses>
std::unique_ptr<Coder> make_xz_coder() {
  return std::make_unique<XzCoder>(Compresses);
}

constexpr std::array<BlockCodec, 6> block_codecs = {{
    {"null"},
    {"deflate", run_whole<make_raw_deflater>, run_whole<make_raw_inflater>},
    {"snappy", compress_snappy_block, decompress_snappy_block},
    {"bzip2", run_whole<make_bzip2_encoder>, run_whole<make_bzip2_decoder>},
    {"xz", run_whole<make_xz_coder<true>>, run_whole<make_xz_coder<false>>},
    {"zstandard", run_whole<make_zstd_encoder>, run_whole<make_zstd_decoder>},
}};

}  // namespace

const BlockCodec& block_codec(std::string_view name) {
  const auto* found = std::ranges::find(block_codecs, name, &BlockCodec::name);
  if (found == block_codecs.end()) {
    throw execution_error(
        fmt::format("the codec '{}' is not one of null, deflate, snappy, bzip2, xz and zstandard", name));
  }
  return *found;
}

}  // namespace hq::avro
