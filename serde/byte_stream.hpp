#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace hq {

/// Bytes in order: a file, or what a codec makes of another source.
class ByteSource {
 public:
  virtual ~ByteSource() = default;
  /// Fills `into` and returns the count, which falls short only at the end.
  virtual size_t read(std::span<char> into) = 0;
  /// How far into the stored bytes reading has come.
  virtual uint64_t position() const = 0;
};

/// Takes bytes in order: a file, or a codec in front of another sink, to which it passes each call on.
class ByteSink {
 public:
  virtual ~ByteSink() = default;
  virtual void write(std::string_view bytes) = 0;
  /// Gives up buffers and descriptors until the next `write`, so that thousands of sinks can wait.
  virtual void pause() = 0;
  /// No more bytes come.
  virtual void finish() = 0;
};

std::unique_ptr<ByteSource> make_file_source(const std::string& path, uint64_t offset);
/// `bytes` outlives the source.
std::unique_ptr<ByteSource> make_memory_source(std::string_view bytes);

/// Creates a file, which is on disk after `finish`.
std::unique_ptr<ByteSink> make_file_byte_sink(const std::string& path);
/// Appends to `bytes`, which outlives the sink.
std::unique_ptr<ByteSink> make_memory_sink(std::string& bytes);

}  // namespace hq
