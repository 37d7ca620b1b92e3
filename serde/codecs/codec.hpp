#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/settings.hpp"
#include "serde/byte_stream.hpp"

namespace hq {

/// Compresses or decompresses one stream, piece by piece.
class Coder {
 public:
  virtual ~Coder() = default;
  /// Takes what it can off the front of `input`, and fills what it can of the front of `output`, which it
  /// shortens too. `last` tells a compressor that no input follows. Returns whether the stream has ended.
  /// Throws an execution error that gives only the cause.
  virtual bool run(std::string_view& input, std::span<char>& output, bool last) = 0;
};

/// A compression of whole files. A file may hold several streams, one after the other.
struct Codec {
  std::string_view name;
  std::string_view extension;
  /// Hadoop's class, without its package.
  std::string_view class_name;
  /// Both null for a codec that hq knows by name only.
  std::unique_ptr<Coder> (*make_decoder)() = nullptr;
  std::unique_ptr<Coder> (*make_encoder)() = nullptr;
};

/// The codec that a file's extension names, or null.
const Codec* codec_of_file(std::string_view path);
/// The codec that the settings ask written files to have, or null. Throws for one that is not supported.
const Codec* output_codec(const Settings& settings);

/// Reading a corrupt or cut-off file throws an error that names `path`.
std::unique_ptr<ByteSource> decompress(const Codec& codec, std::unique_ptr<ByteSource> input,
                                       std::string path);
std::unique_ptr<ByteSink> compress(const Codec& codec, std::unique_ptr<ByteSink> output);

}  // namespace hq
