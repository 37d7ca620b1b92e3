#include "serde/thrift/wire.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/error.hpp"

namespace hq::thrift {
namespace {

using enum WireType;

/// By their codes in the compact protocol, which has one for true and one for false.
constexpr std::array compact_types = {stop,    boolean, boolean, byte, int16, int32,     int64,
                                      float64, string,  list,    set,  map,   structure, uuid};
constexpr uint8_t compact_true = 1;
constexpr uint8_t compact_false = 2;
/// A compact list with this size in its header has its real size after it.
constexpr size_t long_list = 15;
constexpr size_t uuid_bytes = 16;
/// Thrift's own limit. It keeps a hostile record from using up the stack.
constexpr size_t max_depth = 64;

size_t bytes_of(WireType integer) {
  return integer == byte ? 1 : integer == int16 ? 2 : integer == int32 ? 4 : 8;
}

}  // namespace

std::string_view name_of(WireType type) {
  constexpr std::array<std::string_view, 17> names = {"stop",   "",    "bool", "byte", "double", "",
                                                      "i16",    "",    "i32",  "",     "i64",    "string",
                                                      "struct", "map", "set",  "list", "uuid"};
  return names.at(static_cast<size_t>(type));
}

std::string_view WireReader::take(uint64_t count) {
  const std::string_view taken = rest_.substr(0, checked_size(count));
  rest_.remove_prefix(taken.size());
  return taken;
}

size_t WireReader::checked_size(uint64_t count) const {
  if (count > rest_.size()) {
    throw execution_error("it ends too early");
  }
  return count;
}

uint64_t WireReader::big_endian(size_t bytes) {
  uint64_t value = 0;
  for (const char next : take(bytes)) {
    value = value << 8 | static_cast<uint8_t>(next);
  }
  return value;
}

uint64_t WireReader::varint() {
  uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const uint64_t next = byte();
    value |= (next & 0x7f) << shift;
    if (next < 0x80) {
      return value;
    }
  }
  throw execution_error("a number is too long");
}

size_t WireReader::size() {
  return checked_size(compact_ ? varint() : big_endian(4));
}

WireType WireReader::type_of(uint8_t code) const {
  if (compact_ && code < compact_types.size()) {
    return compact_types[code];
  }
  if (!compact_ && std::ranges::count(compact_types, WireType{code}) > 0) {
    return WireType{code};
  }
  throw execution_error(fmt::format("{} is the code of no type", code));
}

FieldHeader WireReader::field(int16_t previous_id) {
  const uint8_t first = byte();
  const uint8_t code = compact_ ? first & 0xf : first;
  const WireType type = type_of(code);
  if (type == stop) {
    return {};
  }
  const int step = compact_ ? first >> 4 : 0;
  const auto id = static_cast<int16_t>(step > 0 ? previous_id + step : integer(int16));
  if (compact_ && type == WireType::boolean) {
    header_value_ = code == compact_true;
  }
  return {type, id};
}

CollectionHeader WireReader::collection(WireType type) {
  CollectionHeader header;
  if (!compact_) {
    header.key = type == map ? type_of(byte()) : stop;
    header.element = type_of(byte());
    header.size = size();
  } else if (type == map) {
    header.size = size();
    const uint8_t codes = header.size > 0 ? byte() : 0;
    header.key = type_of(codes >> 4);
    header.element = type_of(codes & 0xf);
  } else {
    const uint8_t first = byte();
    header.element = type_of(first & 0xf);
    header.size = first >> 4 == long_list ? size() : checked_size(first >> 4);
  }
  return header;
}

bool WireReader::boolean() {
  return header_value_ ? *std::exchange(header_value_, std::nullopt) : byte() == 1;
}

int64_t WireReader::integer(WireType type) {
  if (compact_ && type != WireType::byte) {
    const uint64_t zigzag = varint();
    return static_cast<int64_t>(zigzag >> 1 ^ -(zigzag & 1));
  }
  const size_t unused_bits = 64 - 8 * bytes_of(type);
  return static_cast<int64_t>(big_endian(bytes_of(type)) << unused_bits) >> unused_bits;
}

double WireReader::float64() {
  const uint64_t bits = big_endian(sizeof(double));
  return std::bit_cast<double>(compact_ ? __builtin_bswap64(bits) : bits);
}

std::string_view WireReader::string() {
  return take(size());
}

void WireReader::skip(WireType type, size_t depth) {
  if (depth > max_depth) {
    throw execution_error(fmt::format("it is nested over {} deep", max_depth));
  }
  switch (type) {
    case stop:
      throw execution_error("a collection's elements have no type");
    case WireType::boolean:
      boolean();
      return;
    case WireType::float64:
      float64();
      return;
    case WireType::string:
      string();
      return;
    case uuid:
      take(uuid_bytes);
      return;
    case structure:
      for (FieldHeader next = field(0); next.type != stop; next = field(next.id)) {
        skip(next.type, depth + 1);
      }
      return;
    case map:
    case set:
    case list:
      for (CollectionHeader header = collection(type); header.size > 0; --header.size) {
        if (type == map) {
          skip(header.key, depth + 1);
        }
        skip(header.element, depth + 1);
      }
      return;
    default:
      integer(type);
  }
}

void WireWriter::big_endian(uint64_t value, size_t bytes) {
  for (size_t left = bytes; left > 0; --left) {
    byte(value >> (8 * (left - 1)));
  }
}

void WireWriter::varint(uint64_t value) {
  for (; value >= 0x80; value >>= 7) {
    byte(value | 0x80);
  }
  byte(value);
}

void WireWriter::size(size_t count) {
  if (compact_) {
    varint(count);
  } else {
    big_endian(count, 4);
  }
}

uint8_t WireWriter::code_of(WireType type) const {
  return compact_ ? static_cast<uint8_t>(std::ranges::find(compact_types, type) - compact_types.begin())
                  : static_cast<uint8_t>(type);
}

void WireWriter::field(FieldHeader header, int16_t previous_id) {
  if (compact_ && header.type == WireType::boolean) {
    open_header_ = out_.size();
  }
  const int step = header.id - previous_id;
  if (compact_ && step > 0 && step <= 0xf) {
    byte(step << 4 | code_of(header.type));
  } else {
    byte(code_of(header.type));
    integer(int16, header.id);
  }
}

void WireWriter::collection(WireType type, const CollectionHeader& header) {
  if (!compact_) {
    if (type == map) {
      byte(code_of(header.key));
    }
    byte(code_of(header.element));
    size(header.size);
  } else if (type == map) {
    size(header.size);
    if (header.size > 0) {
      byte(code_of(header.key) << 4 | code_of(header.element));
    }
  } else {
    byte(std::min(header.size, long_list) << 4 | code_of(header.element));
    if (header.size >= long_list) {
      size(header.size);
    }
  }
}

void WireWriter::boolean(bool value) {
  const uint8_t code = value ? compact_true : compact_ ? compact_false : 0;
  if (open_header_) {
    char& header = out_[*std::exchange(open_header_, std::nullopt)];
    header = static_cast<char>((header & 0xf0) | code);
  } else {
    byte(code);
  }
}

void WireWriter::integer(WireType type, int64_t value) {
  if (compact_ && type != WireType::byte) {
    varint(static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(value >> 63));
  } else {
    big_endian(static_cast<uint64_t>(value), bytes_of(type));
  }
}

void WireWriter::float64(double value) {
  const auto bits = std::bit_cast<uint64_t>(value);
  big_endian(compact_ ? __builtin_bswap64(bits) : bits, sizeof bits);
}

void WireWriter::string(std::string_view text) {
  size(text.size());
  out_ += text;
}

}  // namespace hq::thrift
