#pragma once

#include <cstdint>
#include <string_view>

#include "core/error.hpp"

namespace hq {

/// Reads Parquet's metadata, which is in Thrift's compact protocol. A reader of a struct is given each
/// field's id, and either reads the field or leaves it to be skipped.
class ThriftCursor {
 public:
  /// Thrown when the bytes end too early.
  struct CutOff : Error {
    CutOff() : Error(execution_error("its metadata is cut off")) {}
  };

  explicit ThriftCursor(std::string_view bytes) : rest_(bytes) {}

  size_t left() const { return rest_.size(); }

  template <class ReadField>
  void structure(ReadField&& read_field) {
    expect(type_ == Struct);
    int64_t id = 0;
    for (uint8_t header = byte(); header != 0; header = byte()) {
      id = header >> 4 == 0 ? static_cast<int16_t>(zigzag()) : id + (header >> 4);
      type_ = header & 15;
      read_field(id);
      if (type_ != Done) {
        skip(0);
      }
    }
    type_ = Done;
  }

  template <class ReadElement>
  void list(ReadElement&& read_element) {
    expect(type_ == List || type_ == Set);
    const uint8_t header = byte();
    for (uint64_t count = header >> 4 == 15 ? varint() : header >> 4; count > 0; --count) {
      // Unlike a field, an element that is a boolean takes a byte.
      type_ = (header & 15) == True || (header & 15) == False ? uint8_t{Byte} : header & 15;
      read_element();
    }
    type_ = Done;
  }

  int64_t integer() {
    const uint8_t type = take_type();
    expect(type >= Byte && type <= Int64);
    return type == Byte ? static_cast<int8_t>(byte()) : zigzag();
  }

  bool boolean() {
    expect(type_ == True || type_ == False);
    return take_type() == True;
  }

  std::string_view binary() {
    expect(take_type() == Binary);
    return take(varint());
  }

 private:
  enum Kind : uint8_t {
    True = 1,
    False,
    Byte,
    Int16,
    Int32,
    Int64,
    Double,
    Binary,
    List,
    Set,
    Map,
    Struct,
    Done = 16
  };

  static void expect(bool holds) {
    if (!holds) {
      throw execution_error("its metadata is corrupt");
    }
  }

  uint8_t take_type() {
    const uint8_t type = type_;
    type_ = Done;
    return type;
  }

  std::string_view take(uint64_t count) {
    if (count > rest_.size()) {
      throw CutOff();
    }
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  uint8_t byte() { return static_cast<uint8_t>(take(1)[0]); }

  uint64_t varint() {
    uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      expect(shift < 64);
      const uint8_t part = byte();
      value |= uint64_t{part & 0x7FU} << shift;
      if (part < 0x80) {
        return value;
      }
    }
  }

  int64_t zigzag() {
    const uint64_t value = varint();
    return static_cast<int64_t>(value >> 1) ^ -static_cast<int64_t>(value & 1);
  }

  /// Parquet's metadata has no maps, and is a few levels deep.
  void skip(int depth) {
    expect(depth < 32);
    if (type_ == Struct) {
      structure([&](int64_t) { skip(depth + 1); });
    } else if (type_ == List || type_ == Set) {
      list([&] { skip(depth + 1); });
    } else if (type_ == Binary) {
      binary();
    } else if (type_ == Double) {
      take(sizeof(double));
    } else if (type_ != True && type_ != False) {
      integer();
    }
    type_ = Done;
  }

  std::string_view rest_;
  /// Of the value that comes next.
  uint8_t type_ = Struct;
};

}  // namespace hq
