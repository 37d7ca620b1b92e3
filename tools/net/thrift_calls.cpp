#include "tools/net/thrift_calls.hpp"

#include <thrift/TApplicationException.h>
#include <thrift/protocol/TBinaryProtocol.h>
#include <thrift/transport/TBufferTransports.h>

#include "tools/net/thrift_transport.hpp"

namespace hq::net {
namespace {

using apache::thrift::TApplicationException;
using apache::thrift::transport::TMemoryBuffer;
namespace protocol = apache::thrift::protocol;

constexpr int16_t result_field = 0;
constexpr int16_t argument_field = 1;

/// Thrift's own limit is 100 MB. Here the frame, which has been read already, is the limit.
std::shared_ptr<apache::thrift::TConfiguration> without_size_limit() {
  return std::make_shared<apache::thrift::TConfiguration>(INT32_MAX, INT32_MAX);
}

template <typename Write>
std::string written_by(const Write& write) {
  const auto buffer = std::make_shared<TMemoryBuffer>(without_size_limit());
  protocol::TBinaryProtocolT<TMemoryBuffer> output(buffer);
  write(output);
  return buffer->getBufferAsString();
}

std::string message_with(const std::string& method, protocol::TMessageType type, int32_t sequence,
                         int16_t field, const TBase& value) {
  return written_by([&](protocol::TProtocol& output) {
    output.writeMessageBegin(method, type, sequence);
    output.writeFieldBegin("", protocol::T_STRUCT, field);
    value.write(&output);
    output.writeFieldStop();
  });
}

std::string message_with(const std::string& method, int32_t sequence,
                         const TApplicationException& exception) {
  return written_by([&](protocol::TProtocol& output) {
    output.writeMessageBegin(method, protocol::T_EXCEPTION, sequence);
    exception.write(&output);
  });
}

void read_only_field(protocol::TProtocol& input, int16_t wanted, TBase& value) {
  bool is_found = false;
  std::string name;
  protocol::TType type = protocol::T_STOP;
  int16_t field = 0;
  while (input.readFieldBegin(name, type, field), type != protocol::T_STOP) {
    if (field == wanted && type == protocol::T_STRUCT) {
      value.read(&input);
      is_found = true;
    } else {
      input.skip(type);
    }
  }
  if (!is_found) {
    throw ConnectionError("a Thrift message lacks its struct");
  }
}

}  // namespace

std::shared_ptr<protocol::TProtocol> protocol_over(std::string_view bytes) {
  auto* start = reinterpret_cast<uint8_t*>(const_cast<char*>(bytes.data()));
  return binary_protocol(std::make_shared<TMemoryBuffer>(start, static_cast<uint32_t>(bytes.size()),
                                                         TMemoryBuffer::OBSERVE, without_size_limit()),
                         bytes.size());
}

std::string encode_struct(const TBase& value) {
  return written_by([&](protocol::TProtocol& output) { value.write(&output); });
}

void decode_struct(std::string_view bytes, TBase& value) {
  value.read(protocol_over(bytes).get());
}

std::string encode_call(const std::string& method, const TBase& argument) {
  return message_with(method, protocol::T_CALL, 0, argument_field, argument);
}

void decode_result(std::string_view message, TBase& result) {
  const auto input = protocol_over(message);
  std::string method;
  protocol::TMessageType type = protocol::T_REPLY;
  int32_t sequence = 0;
  input->readMessageBegin(method, type, sequence);
  if (type == protocol::T_EXCEPTION) {
    TApplicationException exception;
    exception.read(input.get());
    throw TApplicationException(exception);
  }
  read_only_field(*input, result_field, result);
}

IncomingCall::IncomingCall(protocol::TProtocol& input) : input_(input) {
  protocol::TMessageType type = protocol::T_CALL;
  input.readMessageBegin(method_, type, sequence_);
  if (type != protocol::T_CALL) {
    throw ConnectionError("a message is not a Thrift call");
  }
}

void IncomingCall::read_argument(TBase& argument) {
  read_only_field(input_, argument_field, argument);
}

std::string IncomingCall::result(const TBase& value) const {
  return message_with(method_, protocol::T_REPLY, sequence_, result_field, value);
}

std::string IncomingCall::unknown_method() const {
  // Clients look for these very words before they try an older call.
  return message_with(method_, sequence_,
                      {TApplicationException::UNKNOWN_METHOD, "Invalid method name: '" + method_ + "'"});
}

std::string IncomingCall::failure(const std::string& reason) const {
  return message_with(method_, sequence_, {TApplicationException::UNKNOWN, reason});
}

}  // namespace hq::net
