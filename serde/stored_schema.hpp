#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "serde/serde.hpp"

// Columns that come from a schema kept elsewhere, not from a table's definition. Names are in lower case.
namespace hq {

struct SchemaColumn {
  Field field;
  std::string comment;
};

/// Whether the SerDe's properties give a schema, which then outranks the columns. Touches no file.
bool serde_has_schema(const RowFormat& format);
/// That schema's columns. Throws a semantic error if it cannot be read.
std::vector<SchemaColumn> columns_of_serde(const RowFormat& format);

/// A stored type as a table would declare it. Hive reads instants as timestamps.
Type declared_type(const Type& stored);

/// The columns of a file in the format `parquet`, `orc` or `avro`.
std::vector<SchemaColumn> columns_of_file(std::string_view format, const FileStatus& file);

}  // namespace hq
