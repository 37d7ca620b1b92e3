#include "core/functions/nested.hpp"

#include <algorithm>
#include <utility>

#include "core/functions/kernel_results.hpp"

namespace hq {

Type with_fields(const Type& type, std::vector<Field> fields) {
  switch (type.kind()) {
    case TypeKind::array:
      return Type::array(fields[0].type);
    case TypeKind::map:
      return Type::map(fields[0].type.fields()[0].type, fields[0].type.fields()[1].type);
    case TypeKind::structure:
      return Type::structure(std::move(fields));
    case TypeKind::union_type: {
      std::vector<Type> alternatives;
      // The first field is the tag.
      for (const Field& field : std::span(fields).subspan(1)) {
        alternatives.push_back(field.type);
      }
      return Type::union_of(alternatives);
    }
    default:
      return type;
  }
}

Vector with_children(const Vector& source, const Type& type, std::vector<Vector> children) {
  const size_t rows = source.size();
  const bool is_list = type.storage() == Storage::list;
  Vector result =
      is_list ? Vector::list(type, rows, children[0]) : Vector::record(type, rows, std::move(children));
  if (is_list) {
    std::copy_n(source.values<ListEntry>(), rows, result.mutable_values<ListEntry>());
  }
  inherit_nulls(result, source);
  return result;
}

}  // namespace hq
