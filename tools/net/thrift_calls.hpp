#pragma once

#include <thrift/TBase.h>
#include <thrift/protocol/TProtocol.h>

#include <cstdint>
#include <string>
#include <string_view>

// Thrift's binary messages for calls of one shape: a struct as argument 1, and a struct as the result. Bytes
// that are malformed throw.
namespace hq::net {

using apache::thrift::TBase;

std::string encode_struct(const TBase& value);
void decode_struct(std::string_view bytes, TBase& value);

std::string encode_call(const std::string& method, const TBase& argument);
/// Throws `apache::thrift::TApplicationException` if the server answered with one.
void decode_result(std::string_view message, TBase& result);

/// The server's side of one call.
class IncomingCall {
 public:
  /// Reads the method's name. The protocol must outlive this.
  explicit IncomingCall(apache::thrift::protocol::TProtocol& input);

  const std::string& method() const { return method_; }
  void read_argument(TBase& argument);

  /// These give the message to send back.
  std::string result(const TBase& value) const;
  std::string unknown_method() const;
  std::string failure(const std::string& reason) const;

 private:
  apache::thrift::protocol::TProtocol& input_;
  std::string method_;
  int32_t sequence_ = 0;
};

/// Reads from bytes that outlive it.
std::shared_ptr<apache::thrift::protocol::TProtocol> protocol_over(std::string_view bytes);

}  // namespace hq::net
