#include "actors/compiler/analyzer/ddl/field_names.hpp"

#include "core/ascii.hpp"
#include "core/functions/nested.hpp"

namespace hq {

Type with_lower_case_fields(const Type& type) {
  std::vector<Field> fields;
  for (const Field& field : type.fields()) {
    fields.push_back({to_lower(field.name), with_lower_case_fields(field.type)});
  }
  return with_fields(type, std::move(fields));
}

void fit_field_names(StorageDescriptor& storage) {
  if (storage.format.serde.ends_with(".OrcSerde") || storage.format.serde.ends_with(".ParquetHiveSerDe")) {
    return;
  }
  for (TableColumn& column : storage.columns) {
    column.type = with_lower_case_fields(column.type);
  }
}

}  // namespace hq
