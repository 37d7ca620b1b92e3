#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/vector_builder.hpp"
#include "core/writable.hpp"

// Hive's LazyBinary form of values. A value's body is all of it but the length that precedes text and nested
// values. NULL has no bytes: what holds a value says whether it is there. Reading throws an execution error
// that gives only the cause.
namespace hq {

void append_binary_body(std::string& out, const Vector& values, size_t row);
/// A table's row, or the body of a struct.
void append_binary_fields(std::string& out, std::span<const Vector> fields, size_t row);

void add_binary_body(std::string_view body, VectorBuilder& builder);

/// Walks what `append_binary_fields` wrote.
class BinaryFields {
 public:
  explicit BinaryFields(std::string_view bytes) : bytes_(bytes) {}

  /// The next field's body. It has no `data()` for NULL, and for a field that was added after the writing.
  std::string_view take(const Type& type);

 private:
  ByteCursor bytes_;
  size_t taken_ = 0;
  int64_t present_ = 0;
};

/// Adds a body, or NULL for one without `data()`.
void add_binary_field(std::string_view body, VectorBuilder& builder);

}  // namespace hq
