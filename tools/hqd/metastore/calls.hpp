#pragma once

#include <thrift/TBase.h>
#include <thrift/TProcessor.h>
#include <thrift/protocol/TProtocol.h>

#include <concepts>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

// The calls of the metastore's protocol, for both ends. Every call numbers its arguments from 1, and answers
// with field 0 or with an exception that holds a message. So a call needs no generated code: the types of a
// C++ function describe it.
namespace hq::hms {

using apache::thrift::protocol::TProtocol;
using apache::thrift::protocol::TType;

/// How one type of value travels.
template <class Value>
struct Wire {
  static_assert(std::derived_from<Value, apache::thrift::TBase>);
  static constexpr TType type = TType::T_STRUCT;
  static void read(TProtocol& input, Value& value) { value.read(&input); }
  static void write(TProtocol& output, const Value& value) { value.write(&output); }
};

template <>
struct Wire<bool> {
  static constexpr TType type = TType::T_BOOL;
  static void read(TProtocol& input, bool& value) { input.readBool(value); }
  static void write(TProtocol& output, bool value) { output.writeBool(value); }
};

template <>
struct Wire<int16_t> {
  static constexpr TType type = TType::T_I16;
  static void read(TProtocol& input, int16_t& value) { input.readI16(value); }
  static void write(TProtocol& output, int16_t value) { output.writeI16(value); }
};

template <>
struct Wire<int32_t> {
  static constexpr TType type = TType::T_I32;
  static void read(TProtocol& input, int32_t& value) { input.readI32(value); }
  static void write(TProtocol& output, int32_t value) { output.writeI32(value); }
};

template <>
struct Wire<std::string> {
  static constexpr TType type = TType::T_STRING;
  static void read(TProtocol& input, std::string& value) { input.readString(value); }
  static void write(TProtocol& output, const std::string& value) { output.writeString(value); }
};

/// Throws if the list holds another type.
uint32_t begin_list(TProtocol& input, TType element);

template <class Element>
struct Wire<std::vector<Element>> {
  static constexpr TType type = TType::T_LIST;

  static void read(TProtocol& input, std::vector<Element>& values) {
    for (uint32_t left = begin_list(input, Wire<Element>::type); left > 0; --left) {
      Wire<Element>::read(input, values.emplace_back());
    }
    input.readListEnd();
  }

  static void write(TProtocol& output, const std::vector<Element>& values) {
    output.writeListBegin(Wire<Element>::type, static_cast<uint32_t>(values.size()));
    for (const Element& value : values) {
      Wire<Element>::write(output, value);
    }
    output.writeListEnd();
  }
};

template <class Value>
void write_field(TProtocol& output, int16_t number, const Value& value) {
  output.writeFieldBegin("", Wire<Value>::type, number);
  Wire<Value>::write(output, value);
  output.writeFieldEnd();
}

/// False, having read nothing, if the field has another type.
template <class Value>
bool read_field(TProtocol& input, TType type, Value& value) {
  if (type != Wire<Value>::type) {
    return false;
  }
  Wire<Value>::read(input, value);
  return true;
}

/// Reads a field and gives true, or gives false to have it skipped.
using FieldReader = std::function<bool(int16_t number, TType type)>;
using FieldWriter = std::function<void(TProtocol& output)>;

/// Hive's exceptions. A call that does not declare one sends `general` in its place.
enum class Fault : uint8_t { general, missing, exists, invalid };

/// The server's end: the calls by name.
class Dispatcher : public apache::thrift::TProcessor {
 public:
  /// `faults` are the exceptions that the call declares, in their order. `handler` takes the arguments, or
  /// the first of them, by const reference; one that the client left out has its default value.
  template <class Handler>
  void add(std::initializer_list<const char*> names, const std::vector<Fault>& faults, Handler handler) {
    for (const char* name : names) {
      calls_[name] = {faults, reader_of(std::function(handler))};
    }
  }

  bool process(std::shared_ptr<TProtocol> input, std::shared_ptr<TProtocol> output, void* context) override;

 private:
  /// Does the work, and gives what writes the result.
  using Work = std::function<FieldWriter()>;

  struct Call {
    std::vector<Fault> faults;
    std::function<Work(TProtocol& input)> read;
  };

  static void read_arguments(TProtocol& input, const FieldReader& read);

  template <class Result, class... Arguments>
  static std::function<Work(TProtocol&)> reader_of(std::function<Result(const Arguments&...)> handler) {
    return [handler](TProtocol& input) -> Work {
      auto arguments = std::make_shared<std::tuple<Arguments...>>();
      read_arguments(input, [&](int16_t number, TType type) {
        int16_t place = 0;
        const auto read = [&](auto&... values) {
          return ((++place == number && read_field(input, type, values)) || ...);
        };
        return std::apply(read, *arguments);
      });
      return [handler, arguments]() -> FieldWriter {
        if constexpr (std::is_void_v<Result>) {
          std::apply(handler, *arguments);
          return [](TProtocol&) {};
        } else {
          return [result = std::apply(handler, *arguments)](TProtocol& output) {
            write_field(output, 0, result);
          };
        }
      };
    };
  }

  std::map<std::string, Call> calls_;
};

/// The other end answered with an exception.
class CallFailure : public std::runtime_error {
 public:
  CallFailure(const std::string& message, bool is_unknown_call)
      : std::runtime_error(message), is_unknown_call_(is_unknown_call) {}

  /// Whether this version of the metastore lacks the call.
  bool is_unknown_call() const { return is_unknown_call_; }

 private:
  bool is_unknown_call_;
};

/// The client's end.
class Caller {
 public:
  explicit Caller(std::shared_ptr<TProtocol> protocol) : protocol_(std::move(protocol)) {}

  /// Throws `CallFailure`, after which the connection is still good, or whatever the transport throws.
  template <class Result, class... Arguments>
  Result call(const std::string& name, const Arguments&... arguments) {
    Result result{};
    exchange(
        name,
        [&]([[maybe_unused]] TProtocol& output) {
          [[maybe_unused]] int16_t number = 0;
          (write_field(output, ++number, arguments), ...);
        },
        [&](int16_t, TType type) { return read_field(*protocol_, type, result); });
    return result;
  }

 private:
  void exchange(const std::string& name, const FieldWriter& write_arguments, const FieldReader& read_result);

  std::shared_ptr<TProtocol> protocol_;
};

}  // namespace hq::hms
