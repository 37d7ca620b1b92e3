#pragma once

#include <optional>
#include <string>

#include "serde/avro/schema.hpp"
#include "serde/serde.hpp"

namespace hq::avro {

/// The schema that a table's rows are read and written with.
struct TableSchema {
  std::string json;
  SchemaPtr record;
};

/// Whether `avro.schema.literal` or `avro.schema.url` gives the schema, and with it the columns.
bool has_external_schema(const RowFormat& format);

/// The file that the schema is read from, if it is.
std::optional<std::string> schema_url(const RowFormat& format);

/// From those properties, or else from the columns. Throws a semantic error.
TableSchema load_table_schema(const RowFormat& format);

}  // namespace hq::avro
