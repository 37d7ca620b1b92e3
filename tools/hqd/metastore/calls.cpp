#include "tools/hqd/metastore/calls.hpp"

#include <thrift/TApplicationException.h>

#include <algorithm>
#include <optional>

#include "hq/error.hpp"
#include "metastore_types.h"
#include "tools/hqd/metastore/error_numbers.hpp"

namespace hq::hms {
namespace {

using apache::thrift::TApplicationException;
using apache::thrift::protocol::TMessageType;
using apache::thrift::protocol::TProtocolException;

void read_struct(TProtocol& input, const FieldReader& read) {
  std::string name;
  TType type = TType::T_STOP;
  int16_t number = 0;
  input.readStructBegin(name);
  for (input.readFieldBegin(name, type, number); type != TType::T_STOP;
       input.readFieldBegin(name, type, number)) {
    if (!read(number, type)) {
      input.skip(type);
    }
    input.readFieldEnd();
  }
  input.readStructEnd();
}

void write_message(TProtocol& output, const std::string& name, TMessageType type, int32_t sequence,
                   const FieldWriter& write_fields) {
  output.writeMessageBegin(name, type, sequence);
  output.writeStructBegin("");
  write_fields(output);
  output.writeFieldStop();
  output.writeStructEnd();
  output.writeMessageEnd();
  output.getTransport()->flush();
}

void write_refusal(TProtocol& output, const std::string& name, int32_t sequence, const std::string& message,
                   TApplicationException::TApplicationExceptionType reason) {
  write_message(output, name, TMessageType::T_EXCEPTION, sequence, [&](TProtocol&) {
    write_field(output, 1, message);
    write_field(output, 2, static_cast<int32_t>(reason));
  });
}

Fault fault_of(const Error& error) {
  const ErrorCode code = error.code();
  if (code == missing_database || code == missing_table || code == missing_partition ||
      code == missing_function) {
    return Fault::missing;
  }
  if (code == existing_database || code == existing_table || code == existing_partition) {
    return Fault::exists;
  }
  return error.kind() == ErrorKind::semantic || error.kind() == ErrorKind::parse ? Fault::invalid
                                                                                 : Fault::general;
}

/// The number of the nearest exception among those that a call declares.
std::optional<int16_t> fault_field(const std::vector<Fault>& declared, Fault fault) {
  for (const Fault wanted : {fault, fault == Fault::general ? fault : Fault::invalid, Fault::general}) {
    if (const auto found = std::ranges::find(declared, wanted); found != declared.end()) {
      return static_cast<int16_t>(found - declared.begin() + 1);
    }
  }
  return std::nullopt;
}

}  // namespace

uint32_t begin_list(TProtocol& input, TType element) {
  TType type = TType::T_STOP;
  uint32_t size = 0;
  input.readListBegin(type, size);
  if (size > 0 && type != element) {
    throw TProtocolException(TProtocolException::INVALID_DATA, "a list holds values of another type");
  }
  return size;
}

void Dispatcher::read_arguments(TProtocol& input, const FieldReader& read) {
  read_struct(input, read);
  input.readMessageEnd();
}

bool Dispatcher::process(std::shared_ptr<TProtocol> input, std::shared_ptr<TProtocol> output,
                         void* /*context*/) {
  std::string name;
  TMessageType type = TMessageType::T_CALL;
  int32_t sequence = 0;
  input->readMessageBegin(name, type, sequence);
  if (type != TMessageType::T_CALL && type != TMessageType::T_ONEWAY) {
    return false;
  }
  const auto call = calls_.find(name);
  if (call == calls_.end()) {
    read_arguments(*input, [](int16_t, TType) { return false; });
    // Hive's client says `shutdown` as it leaves, in some versions as a call, and never waits for an answer.
    if (type == TMessageType::T_CALL && name != "shutdown") {
      write_refusal(*output, name, sequence, "Invalid method name: '" + name + "'. hqd does not support it",
                    TApplicationException::UNKNOWN_METHOD);
    }
    return true;
  }
  const Work work = call->second.read(*input);
  FieldWriter answer;
  try {
    answer = work();
  } catch (const Error& error) {
    const std::optional<int16_t> field = fault_field(call->second.faults, fault_of(error));
    if (!field) {
      write_refusal(*output, name, sequence, error.message(), TApplicationException::INTERNAL_ERROR);
      return true;
    }
    Failure failure;
    failure.message = error.message();
    answer = [number = *field, failure](TProtocol& reply) { write_field(reply, number, failure); };
  }
  write_message(*output, name, TMessageType::T_REPLY, sequence, answer);
  return true;
}

void Caller::exchange(const std::string& name, const FieldWriter& write_arguments,
                      const FieldReader& read_result) {
  write_message(*protocol_, name, TMessageType::T_CALL, 0, write_arguments);
  std::string answered;
  TMessageType type = TMessageType::T_REPLY;
  int32_t sequence = 0;
  protocol_->readMessageBegin(answered, type, sequence);
  if (type == TMessageType::T_EXCEPTION) {
    TApplicationException refusal;
    refusal.read(protocol_.get());
    protocol_->readMessageEnd();
    throw CallFailure(refusal.what(), refusal.getType() == TApplicationException::UNKNOWN_METHOD);
  }
  bool has_result = false;
  Failure failure;
  failure.message = name + " gave no result";
  read_struct(*protocol_, [&](int16_t number, TType field) {
    if (number != 0) {
      return read_field(*protocol_, field, failure);
    }
    has_result = read_result(number, field);
    return has_result;
  });
  protocol_->readMessageEnd();
  if (!has_result) {
    throw CallFailure(failure.message, false);
  }
}

}  // namespace hq::hms
