#pragma once

#include "tools/hqd/options.hpp"
#include "tools/net/connection.hpp"

namespace apache::thrift {
class TProcessor;
}

namespace hq::server {

/// Answers calls in Thrift's binary protocol, unframed and without SASL, until the client leaves. It ends the
/// connection's deadline after the first call, and throws for a message that is malformed or too large.
void serve_thrift(net::Connection& connection, apache::thrift::TProcessor& processor, const Limits& limits);

}  // namespace hq::server
