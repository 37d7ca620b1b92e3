#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "tools/net/connection.hpp"

// A frame is its length in four bytes, the highest first, and then its payload. Thrift's SASL transport
// negotiates in frames that follow a byte for their kind, and then carries one message a frame.
namespace hq::net {

/// Throws for a frame above `limit`, without reading it.
std::string read_frame(Connection& connection, size_t limit);
void write_frame(Connection& connection, std::string_view payload);

struct TaggedFrame {
  uint8_t tag = 0;
  std::string payload;
};

TaggedFrame read_tagged_frame(Connection& connection, size_t limit);
void write_tagged_frame(Connection& connection, uint8_t tag, std::string_view payload);

}  // namespace hq::net
