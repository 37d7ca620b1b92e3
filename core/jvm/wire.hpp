#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "core/vector.hpp"

// What hq and the Java host say to each other. Both come from one build, so this may change at any time.
//
// A message is its size and its bytes. Numbers are little-endian; counts and sizes have 32 bits. A column is
// its size and then each value: a byte that is 0 for NULL, and unless it is, the number, the counted bytes or
// elements, the fields, or a union's tag and alternative.
namespace hq {

class JavaRequest {
 public:
  JavaRequest& add_byte(uint8_t value);
  JavaRequest& add_count(size_t count);
  JavaRequest& add_text(std::string_view text);
  JavaRequest& add_texts(std::span<const std::string> texts);
  JavaRequest& add_properties(const std::map<std::string, std::string>& properties);
  JavaRequest& add_type(const Type& type);
  JavaRequest& add_column(const Vector& column, size_t rows);
  JavaRequest& add(const JavaRequest& more);

  const std::string& bytes() const { return bytes_; }

 private:
  template <class Number>
  void add_number(Number number);
  void add_value(const Vector& column, size_t row);
  void add_record(const Vector& column, size_t slot);

  std::string bytes_;
};

class VectorBuilder;

/// Damage is an execution error, since the host runs what users wrote.
class JavaReply {
 public:
  explicit JavaReply(std::string bytes) : bytes_(std::move(bytes)) {}

  uint8_t take_byte();
  uint32_t take_count();
  /// Valid as long as this object.
  std::string_view take_text();
  Type take_type();
  Vector take_column(const Type& type, size_t rows);

 private:
  std::string_view take(size_t size);
  template <class Number>
  Number take_number();
  void take_value(VectorBuilder& column);
  void take_record(VectorBuilder& column);

  std::string bytes_;
  size_t taken_ = 0;
};

}  // namespace hq
