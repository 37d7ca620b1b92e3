#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "core/error.hpp"

// Avro's binary encoding. Errors give only the cause; whoever knows the file adds its name.
namespace hq::avro {

/// Values that take no bytes, such as nulls in an array, could otherwise be counted in trillions.
inline constexpr uint64_t most_empty_values = 1 << 20;

/// Reads from the front of some bytes, and throws rather than pass their end.
class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : rest_(bytes), items_left_(bytes.size() + most_empty_values) {}

  std::string_view rest() const { return rest_; }

  /// An int or a long.
  [[gnu::always_inline]] int64_t number() {
    if (!rest_.empty() && (rest_[0] & 0x81) == 0) {
      const int64_t small = rest_[0] >> 1;
      rest_.remove_prefix(1);
      return small;
    }
    uint64_t zigzag = 0;
    for (size_t i = 0; i < rest_.size() && i < 10; ++i) {
      const auto byte = static_cast<uint8_t>(rest_[i]);
      zigzag |= uint64_t{byte & 0x7FU} << (7 * i);
      if (byte < 0x80) {
        rest_.remove_prefix(i + 1);
        return static_cast<int64_t>((zigzag >> 1) ^ (0 - (zigzag & 1)));
      }
    }
    fail("a number is cut off or too long");
  }

  std::string_view take(uint64_t count) {
    if (count > rest_.size()) {
      fail("a value is cut off");
    }
    const std::string_view taken(rest_.data(), count);
    rest_.remove_prefix(count);
    return taken;
  }

  /// A string or bytes.
  std::string_view sized() { return take(static_cast<uint64_t>(number())); }

  template <class Real>
  Real real() {
    Real value = 0;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  /// The branch of a union or the symbol of an enum.
  size_t choice(size_t choices) {
    const auto index = static_cast<uint64_t>(number());
    if (index >= choices) {
      fail("a union or an enum has no such choice");
    }
    return index;
  }

  /// Calls `read_item` before each item of an array or a map, which come in counted runs.
  template <class ReadItem>
  void items(ReadItem read_item) {
    while (const int64_t header = number()) {
      if (header < 0) {
        number();  // The run's size in bytes.
      }
      const uint64_t count = header < 0 ? 0 - static_cast<uint64_t>(header) : static_cast<uint64_t>(header);
      if (count > items_left_) {
        fail("an array or a map has more items than bytes");
      }
      items_left_ -= count;
      for (uint64_t i = 0; i < count; ++i) {
        read_item();
      }
    }
  }

 private:
  [[noreturn, gnu::noinline]] static void fail(const char* cause) { throw execution_error(cause); }

  std::string_view rest_;
  uint64_t items_left_;
};

inline void append_number(std::string& out, int64_t value) {
  uint64_t zigzag = (static_cast<uint64_t>(value) << 1) ^ static_cast<uint64_t>(value >> 63);
  for (; zigzag >= 0x80; zigzag >>= 7) {
    out += static_cast<char>(zigzag | 0x80);
  }
  out += static_cast<char>(zigzag);
}

inline void append_count(std::string& out, size_t count) {
  append_number(out, static_cast<int64_t>(count));
}

inline void append_sized(std::string& out, std::string_view bytes) {
  append_count(out, bytes.size());
  out += bytes;
}

template <class Real>
void append_real(std::string& out, Real value) {
  out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace hq::avro
