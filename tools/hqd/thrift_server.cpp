#include "tools/hqd/thrift_server.hpp"

#include <thrift/TProcessor.h>

#include "tools/net/thrift_transport.hpp"

namespace hq::server {

void serve_thrift(net::Connection& connection, apache::thrift::TProcessor& processor, const Limits& limits) {
  const auto transport = std::make_shared<net::ConnectionTransport>(connection, limits.request_bytes);
  const auto protocol = net::binary_protocol(transport, limits.request_bytes);
  while (!connection.peek().empty()) {
    // The call itself may take longer than the deadline, and reads still time out.
    connection.end_deadline();
    if (!processor.process(protocol, protocol, nullptr)) {
      throw net::ConnectionError("a message is not a Thrift call");
    }
  }
}

}  // namespace hq::server
