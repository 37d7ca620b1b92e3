#include "serde/codecs/codec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "serde/codecs/buffers.hpp"
#include "serde/codecs/coders.hpp"

namespace hq {
namespace {

constexpr Codec codecs[] = {
    {"gzip", ".gz", "GzipCodec", make_inflater, make_gzip_deflater},
    {"deflate", ".deflate", "DefaultCodec", make_inflater, make_zlib_deflater},
    {"deflate", ".deflate", "DeflateCodec", make_inflater, make_zlib_deflater},
    {"bzip2", ".bz2", "BZip2Codec", make_bzip2_decoder, make_bzip2_encoder},
    {"snappy", ".snappy", "SnappyCodec", make_snappy_decoder, make_snappy_encoder},
    {"lz4", ".lz4", "Lz4Codec", make_lz4_decoder, make_lz4_encoder},
    {"zstd", ".zst", "ZStandardCodec", make_zstd_decoder, make_zstd_encoder},
    {"lzo", ".lzo", "LzopCodec"},
    {"lzo", ".lzo_deflate", "LzoCodec"},
};

constexpr size_t piece_bytes = size_t{32} << 10;

class DecodingSource : public ByteSource {
 public:
  DecodingSource(const Codec& codec, std::unique_ptr<ByteSource> input, std::string path)
      : codec_(codec), input_(std::move(input)), path_(std::move(path)) {}

  size_t read(std::span<char> into) override {
    std::span<char> room = into;
    while (!room.empty()) {
      if (unread_.empty()) {
        unread_ = {piece_.data(), input_->read(piece_)};
      }
      if (unread_.empty() && !coder_) {
        break;
      }
      decode(room);
    }
    return into.size() - room.size();
  }

  uint64_t position() const override { return input_->position() - unread_.size(); }

 private:
  void decode(std::span<char>& room) {
    if (!coder_) {
      coder_ = codec_.make_decoder();
    }
    const size_t work_before = unread_.size() + room.size();
    try {
      if (coder_->run(unread_, room, false)) {
        coder_.reset();
      } else if (unread_.size() + room.size() == work_before) {
        throw execution_error("the file is cut off");
      }
    } catch (const Error& error) {
      throw execution_error(fmt::format("Cannot read {} as {}: {}", path_, codec_.name, error.message()));
    }
  }

  const Codec& codec_;
  std::unique_ptr<ByteSource> input_;
  std::string path_;
  /// Null between streams.
  std::unique_ptr<Coder> coder_;
  std::array<char, piece_bytes> piece_;
  std::string_view unread_;
};

class EncodingSink : public ByteSink {
 public:
  EncodingSink(const Codec& codec, std::unique_ptr<ByteSink> output)
      : codec_(codec), output_(std::move(output)), coder_(codec.make_encoder()) {}

  void write(std::string_view bytes) override {
    if (!coder_) {
      coder_ = codec_.make_encoder();
    }
    while (!bytes.empty()) {
      encode(bytes, false);
    }
  }

  void pause() override {
    end_stream();
    output_->pause();
  }

  void finish() override {
    end_stream();
    output_->finish();
  }

 private:
  bool encode(std::string_view& bytes, bool last) {
    std::array<char, piece_bytes> piece;
    std::span<char> room = piece;
    const bool ended = coder_->run(bytes, room, last);
    output_->write({piece.data(), piece.size() - room.size()});
    return ended;
  }

  void end_stream() {
    std::string_view nothing;
    while (coder_) {
      if (encode(nothing, true)) {
        coder_.reset();
      }
    }
  }

  const Codec& codec_;
  std::unique_ptr<ByteSink> output_;
  /// Null between streams.
  std::unique_ptr<Coder> coder_;
};

}  // namespace

const Codec* codec_of_file(std::string_view path) {
  for (const Codec& codec : codecs) {
    if (path.ends_with(codec.extension)) {
      return &codec;
    }
  }
  return nullptr;
}

const Codec* output_codec(const Settings& settings) {
  if (!settings.boolean("hive.exec.compress.output")) {
    return nullptr;
  }
  std::string name = settings.text("mapred.output.compression.codec");
  if (const std::string newer = "mapreduce.output.fileoutputformat.compress.codec";
      name.empty() || settings.changed().contains(newer)) {
    name = settings.text(newer);
  }
  return &codec_of_class(name);
}

const Codec& codec_of_class(std::string_view class_name) {
  for (const Codec& codec : codecs) {
    if (class_name.substr(class_name.rfind('.') + 1) == codec.class_name && codec.make_encoder != nullptr) {
      return codec;
    }
  }
  throw execution_error(
      fmt::format("The codec {} is not supported; hq has GzipCodec, DefaultCodec, BZip2Codec, "
                  "ZStandardCodec, SnappyCodec and Lz4Codec",
                  class_name));
}

std::string full_class_name(const Codec& codec) {
  return fmt::format("org.apache.hadoop.io.compress.{}", codec.class_name);
}

std::unique_ptr<ByteSource> decompress(const Codec& codec, std::unique_ptr<ByteSource> input,
                                       std::string path) {
  if (codec.make_decoder == nullptr) {
    throw execution_error(fmt::format("Cannot read {}: {} compression is not supported", path, codec.name));
  }
  return std::make_unique<DecodingSource>(codec, std::move(input), std::move(path));
}

std::unique_ptr<ByteSink> compress(const Codec& codec, std::unique_ptr<ByteSink> output) {
  return std::make_unique<EncodingSink>(codec, std::move(output));
}

std::string compress_buffer(const Codec& codec, std::string_view bytes) {
  std::string packed;
  EncodingSink sink(codec, make_memory_sink(packed));
  sink.write(bytes);
  sink.finish();
  return packed;
}

std::string decompress_buffer(const Codec& codec, std::string_view bytes, const std::string& path,
                              size_t limit) {
  const std::unique_ptr<ByteSource> source = decompress(codec, make_memory_source(bytes), path);
  std::string plain;
  size_t size = 0;
  while (size == plain.size() && size <= limit) {
    plain.resize(std::min(size + std::max(size, 4 * bytes.size() + 1), limit + 1));
    size += source->read(std::span(plain).subspan(size));
  }
  if (size > limit) {
    throw execution_error(fmt::format("Cannot read {} as {}: it has more than the {} MiB that hq allows",
                                      path, codec.name, limit >> 20));
  }
  plain.resize(size);
  return plain;
}

}  // namespace hq
