#include "tools/net/thrift_transport.hpp"

#include <fmt/core.h>
#include <thrift/protocol/TBinaryProtocol.h>

#include <algorithm>

namespace hq::net {

uint32_t ConnectionTransport::read(uint8_t* bytes, uint32_t size) {
  const size_t count = connection_.read_some(reinterpret_cast<char*>(bytes), size);
  received_ += count;
  if (received_ > limit_) {
    throw ConnectionError(fmt::format("a message is above the limit of {} bytes", limit_));
  }
  return static_cast<uint32_t>(count);
}

void ConnectionTransport::write(const uint8_t* bytes, uint32_t size) {
  output_.append(reinterpret_cast<const char*>(bytes), size);
}

void ConnectionTransport::flush() {
  received_ = 0;
  connection_.write(std::exchange(output_, {}));
}

std::shared_ptr<apache::thrift::protocol::TProtocol> binary_protocol(
    const std::shared_ptr<apache::thrift::transport::TTransport>& transport, size_t message_limit) {
  // Generated code makes all elements of a list as soon as it has read their number, and a struct is large.
  constexpr size_t bytes_an_element = 128;
  constexpr size_t elements_always_allowed = 65536;
  const auto bytes = static_cast<int32_t>(std::min<size_t>(message_limit, INT32_MAX));
  const auto elements = static_cast<int32_t>(std::max(bytes / bytes_an_element, elements_always_allowed));
  return std::make_shared<apache::thrift::protocol::TBinaryProtocol>(transport, bytes, elements, true, true);
}

}  // namespace hq::net
