#include "serde/stored_schema.hpp"

#include <fmt/core.h>

#include "core/ascii.hpp"
#include "core/functions/nested.hpp"
#include "serde/avro/avro_reader.hpp"
#include "serde/avro/avro_serde.hpp"
#include "serde/avro/table_schema.hpp"
#include "serde/columnar/columnar_reader.hpp"

namespace hq {
namespace {

std::vector<SchemaColumn> columns_of_record(const avro::Schema& record) {
  std::vector<SchemaColumn> columns;
  for (size_t i = 0; i < record.fields.size(); ++i) {
    columns.push_back({record.type.fields()[i], record.fields[i].doc});
  }
  return columns;
}

}  // namespace

Type declared_type(const Type& stored) {
  std::vector<Field> fields;
  for (const Field& field : stored.fields()) {
    fields.push_back({field.name, declared_type(field.type)});
  }
  return stored.is(TypeKind::timestamp_local) ? Type(TypeKind::timestamp)
                                              : with_fields(stored, std::move(fields));
}

bool serde_has_schema(const RowFormat& format) {
  return format.storage.serde == avro_serde_class && avro::has_external_schema(format);
}

std::vector<SchemaColumn> columns_of_serde(const RowFormat& format) {
  return columns_of_record(*avro::load_table_schema(format).record);
}

std::vector<SchemaColumn> columns_of_file(std::string_view format, const FileStatus& file) {
  if (format == "avro") {
    return columns_of_record(*avro::read_file_schema(file));
  }
  if (format != "parquet" && format != "orc") {
    throw semantic_error(
        fmt::format("Columns can be taken from PARQUET, ORC and AVRO files, not {}", to_upper(format)));
  }
  const std::unique_ptr<ColumnarFile> opened =
      open_columnar_file(format == "orc" ? orc_kind : parquet_kind, file);
  std::vector<SchemaColumn> columns;
  for (const Field& field : opened->fields()) {
    columns.push_back({{to_lower(field.name), declared_type(field.type)}});
  }
  return columns;
}

}  // namespace hq
