#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The values that Thrift's binary and compact protocols are made of.
namespace hq::thrift {

enum class Protocol : uint8_t { binary, compact };

/// Numbered as in the binary protocol.
enum class WireType : uint8_t {
  /// Ends a struct.
  stop = 0,
  boolean = 2,
  byte = 3,
  float64 = 4,
  int16 = 6,
  int32 = 8,
  int64 = 10,
  string = 11,
  structure = 12,
  map = 13,
  set = 14,
  list = 15,
  uuid = 16,
};

/// As Thrift's definitions spell it.
std::string_view name_of(WireType type);

struct FieldHeader {
  WireType type = WireType::stop;
  int16_t id = 0;
};

struct CollectionHeader {
  /// Of a map only. The compact protocol gives an empty map no types.
  WireType key = WireType::stop;
  WireType element = WireType::stop;
  size_t size = 0;
};

/// Reads one record. Bytes that end early or mean nothing are an execution error that says which.
class WireReader {
 public:
  WireReader(Protocol protocol, std::string_view bytes)
      : compact_(protocol == Protocol::compact), rest_(bytes) {}

  size_t bytes_left() const { return rest_.size(); }

  /// `previous_id` is that of the struct's field before, or 0.
  FieldHeader field(int16_t previous_id);
  /// Of a list, a set or a map. The size is at most `bytes_left`.
  CollectionHeader collection(WireType type);
  bool boolean();
  int64_t integer(WireType type);
  double float64();
  /// A part of the record.
  std::string_view string();
  void skip(WireType type) { skip(type, 0); }

 private:
  void skip(WireType type, size_t depth);
  std::string_view take(uint64_t count);
  uint8_t byte() { return static_cast<uint8_t>(take(1)[0]); }
  uint64_t big_endian(size_t bytes);
  uint64_t varint();
  size_t size();
  size_t checked_size(uint64_t count) const;
  WireType type_of(uint8_t code) const;

  bool compact_;
  std::string_view rest_;
  /// The compact protocol puts a boolean field's value in its header.
  std::optional<bool> header_value_;
};

class WireWriter {
 public:
  /// Appends to `out`.
  WireWriter(Protocol protocol, std::string& out) : compact_(protocol == Protocol::compact), out_(out) {}

  /// The field's value must follow.
  void field(FieldHeader header, int16_t previous_id);
  void end_struct() { out_ += '\0'; }
  void collection(WireType type, const CollectionHeader& header);
  void boolean(bool value);
  void integer(WireType type, int64_t value);
  void float64(double value);
  void string(std::string_view text);

 private:
  void byte(uint64_t value) { out_ += static_cast<char>(value); }
  void big_endian(uint64_t value, size_t bytes);
  void varint(uint64_t value);
  void size(size_t count);
  uint8_t code_of(WireType type) const;

  bool compact_;
  std::string& out_;
  /// Where the compact header of a boolean field waits for its value.
  std::optional<size_t> open_header_;
};

}  // namespace hq::thrift
