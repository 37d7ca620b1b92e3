#include "actors/compiler/analyzer/ddl/field_names.hpp"

#include "core/ascii.hpp"

namespace hq {

Type with_lower_case_fields(const Type& type) {
  std::vector<Field> fields;
  std::vector<Type> types;
  for (const Field& field : type.is(TypeKind::map) ? type.element().fields() : type.fields()) {
    types.push_back(with_lower_case_fields(field.type));
    fields.push_back({to_lower(field.name), types.back()});
  }
  switch (type.kind()) {
    case TypeKind::array:
      return Type::array(types[0]);
    case TypeKind::map:
      return Type::map(types[0], types[1]);
    case TypeKind::structure:
      return Type::structure(std::move(fields));
    case TypeKind::union_type:
      return Type::union_of({types.begin() + 1, types.end()});
    default:
      return type;
  }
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
