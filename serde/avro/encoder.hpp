#pragma once

#include <string>

#include "core/vector.hpp"
#include "serde/avro/schema.hpp"

namespace hq::avro {

/// Appends values in the binary encoding. Timestamps are written as if they were in UTC.
class Encoder {
 public:
  /// `values` have the schema's type. Throws, with only the cause, for a value that the schema does not
  /// allow.
  void append(std::string& out, const Schema& schema, const Vector& values, size_t row);

  /// How many timestamps were finer than their schema's unit.
  uint64_t cut_timestamps() const { return cut_timestamps_; }

 private:
  void append_union(std::string& out, const Schema& schema, const Vector& values, size_t row);
  void append_items(std::string& out, const Schema& schema, const Vector& values, size_t row);
  void append_timestamp(std::string& out, const Schema& schema, Int128 nanos);

  uint64_t cut_timestamps_ = 0;
};

}  // namespace hq::avro
