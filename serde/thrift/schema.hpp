#pragma once

#include <string>
#include <vector>

#include "serde/serde.hpp"
#include "serde/thrift/wire.hpp"

namespace hq::thrift {

/// How a row, a column or a part of one is stored.
struct Node {
  /// For messages: `address.city`.
  std::string path;
  Type type;
  WireType wire = WireType::structure;
  /// Within a struct or union.
  int16_t id = 0;
  /// A struct's fields, a union's alternatives, a list's element, or a map's key and value.
  std::vector<Node> children;
};

/// What Hive would learn from the record's Java class.
struct Schema {
  Protocol protocol = Protocol::binary;
  /// Its children are the columns.
  Node row;
};

/// From the columns and the properties `serialization.format` and `thrift.field.ids`. Throws a semantic error
/// for a type that Thrift lacks and for a property that does not fit.
Schema read_schema(const RowFormat& format);

}  // namespace hq::thrift
