#include "tools/net/frames.hpp"

#include <fmt/core.h>

namespace hq::net {
namespace {

constexpr size_t length_bytes = 4;

void write_framed(Connection& connection, std::string bytes, std::string_view payload) {
  if (payload.size() > INT32_MAX) {
    throw ConnectionError(fmt::format("a message of {} bytes does not fit a frame", payload.size()));
  }
  for (size_t i = length_bytes; i-- > 0;) {
    bytes += static_cast<char>(payload.size() >> (8 * i));
  }
  connection.write(bytes.append(payload));
}

}  // namespace

std::string read_frame(Connection& connection, size_t limit) {
  size_t length = 0;
  for (const unsigned char byte : connection.read(length_bytes)) {
    length = length << 8 | byte;
  }
  if (length > limit) {
    throw ConnectionError(fmt::format("a frame of {} bytes is above the limit of {}", length, limit));
  }
  return connection.read(length);
}

void write_frame(Connection& connection, std::string_view payload) {
  write_framed(connection, "", payload);
}

TaggedFrame read_tagged_frame(Connection& connection, size_t limit) {
  const auto tag = static_cast<uint8_t>(connection.read(1).front());
  return {tag, read_frame(connection, limit)};
}

void write_tagged_frame(Connection& connection, uint8_t tag, std::string_view payload) {
  write_framed(connection, std::string(1, static_cast<char>(tag)), payload);
}

}  // namespace hq::net
