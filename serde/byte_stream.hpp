#pragma once

#include <span>
#include <string_view>

namespace hq {

/// Bytes in order: a file, or what a codec makes of another source.
class ByteSource {
 public:
  virtual ~ByteSource() = default;
  /// Fills `into` and returns the count, which falls short only at the end.
  virtual size_t read(std::span<char> into) = 0;
};

/// Takes bytes in order: a file, or a codec in front of another sink.
class ByteSink {
 public:
  virtual ~ByteSink() = default;
  virtual void write(std::string_view bytes) = 0;
  /// No more bytes come. A sink in front of another finishes that too.
  virtual void finish() = 0;
};

}  // namespace hq
