#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/type.hpp"

// The binary forms that Hadoop's and Hive's Writable classes give numbers and times.
namespace hq {

/// The last `size` bytes, the highest first.
void append_big_endian(std::string& out, Int128 value, size_t size);
/// The bytes that `BigInteger.toByteArray` would take.
size_t big_integer_size(Int128 value);
/// Hadoop's integer of variable length.
void append_vlong(std::string& out, int64_t value);
/// Its bytes, told by the first of them.
constexpr size_t vlong_size(char first) {
  const int code = static_cast<int8_t>(first);
  return static_cast<size_t>(code >= -112 ? 1 : code < -120 ? -119 - code : -111 - code);
}
/// A length as a vlong, and the bytes.
void append_counted(std::string& out, std::string_view bytes);
/// 31 bits of seconds, then if needed the nanoseconds with their digits reversed, then if needed the other
/// bits of the seconds.
void append_binary_timestamp(std::string& out, Int128 nanos);

/// Takes values off the front of untrusted bytes. Where they do not reach, it throws an execution error that
/// gives only the cause.
class ByteCursor {
 public:
  explicit ByteCursor(std::string_view bytes = {}) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }
  bool empty() const { return rest_.empty(); }

  std::string_view take(uint64_t size) {
    if (size > rest_.size()) {
      throw_overrun();
    }
    const std::string_view taken(rest_.data(), size);
    rest_.remove_prefix(size);
    return taken;
  }

  /// Signed, and of 1 to 8 bytes.
  int64_t take_big_endian(size_t size) {
    const std::string_view bytes = take(size);
    auto bits = static_cast<uint64_t>(int64_t{static_cast<int8_t>(bytes[0])});
    for (const char byte : bytes.substr(1)) {
      bits = bits << 8 | static_cast<uint8_t>(byte);
    }
    return static_cast<int64_t>(bits);
  }

  int64_t take_vlong() {
    const int64_t first = take_big_endian(1);
    return first >= -112 ? first : take_long_vlong(first);
  }

  std::string_view take_counted() { return take(static_cast<uint64_t>(take_vlong())); }
  Int128 take_timestamp();

 private:
  [[noreturn]] static void throw_overrun();
  int64_t take_long_vlong(int64_t first);

  std::string_view rest_;
};

}  // namespace hq
