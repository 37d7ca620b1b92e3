#pragma once

#include <thrift/protocol/TProtocol.h>
#include <thrift/transport/TVirtualTransport.h>

#include <memory>
#include <string>

#include "tools/net/connection.hpp"

namespace hq::net {

/// Thrift messages straight over a connection, without frames. A flush ends a message and sends it.
class ConnectionTransport : public apache::thrift::transport::TVirtualTransport<ConnectionTransport> {
 public:
  /// Reading more than `message_limit` bytes between two flushes throws.
  ConnectionTransport(Connection& connection, size_t message_limit)
      : connection_(connection), limit_(message_limit) {}

  bool isOpen() const override { return true; }
  uint32_t read(uint8_t* bytes, uint32_t size);
  void write(const uint8_t* bytes, uint32_t size);
  void flush() override;

 private:
  Connection& connection_;
  size_t limit_;
  size_t received_ = 0;
  std::string output_;
};

/// The binary protocol. It refuses a string or list too long for a message of `message_limit` bytes before it
/// makes room for one.
std::shared_ptr<apache::thrift::protocol::TProtocol> binary_protocol(
    const std::shared_ptr<apache::thrift::transport::TTransport>& transport, size_t message_limit);

}  // namespace hq::net
