#pragma once

#include <parquet/schema.h>

#include <string>
#include <vector>

#include "core/type.hpp"

namespace hq {

/// A part of a Parquet schema as a Hive type, and the levels at which its values stand.
struct ParquetNode {
  std::string name;
  Type type;
  /// The levels of the list element or row in which the value stands. It has a slot wherever the repetition
  /// level is at most the first and the definition level at least the second.
  int16_t slot_repetition = 0;
  int16_t slot_definition = 0;
  /// Below this definition level it is NULL.
  int16_t definition = 0;
  /// The first of its columns; the others follow it.
  int first_column = 0;
  /// As in `Type::fields`.
  std::vector<ParquetNode> children;
};

/// One node a top-level field. `int96_is_instant` says whether the writer turned its timestamps into UTC.
std::vector<ParquetNode> read_parquet_schema(const parquet::SchemaDescriptor& schema, bool int96_is_instant);

/// Every field optional but a map's key, lists in three levels, and the encodings that Hive 3 reads.
std::shared_ptr<parquet::schema::GroupNode> write_parquet_schema(const std::vector<Field>& fields);

}  // namespace hq
