#include "serde/columnar/module/orc_types.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"

namespace hq {
namespace {

using PlainKinds = std::pair<TypeKind, orc::TypeKind>;

constexpr PlainKinds plain_kinds[] = {
    {TypeKind::boolean, orc::BOOLEAN},     {TypeKind::tinyint, orc::BYTE},
    {TypeKind::smallint, orc::SHORT},      {TypeKind::integer, orc::INT},
    {TypeKind::bigint, orc::LONG},         {TypeKind::float32, orc::FLOAT},
    {TypeKind::float64, orc::DOUBLE},      {TypeKind::string, orc::STRING},
    {TypeKind::binary, orc::BINARY},       {TypeKind::date, orc::DATE},
    {TypeKind::timestamp, orc::TIMESTAMP}, {TypeKind::timestamp_local, orc::TIMESTAMP_INSTANT},
};

}  // namespace

Type type_from_orc(const orc::Type& type) {
  std::vector<Type> parts;
  std::vector<Field> fields;
  for (uint64_t i = 0; i < type.getSubtypeCount(); ++i) {
    parts.push_back(type_from_orc(*type.getSubtype(i)));
    fields.push_back({type.getKind() == orc::STRUCT ? type.getFieldName(i) : "", parts.back()});
  }
  const auto length = static_cast<int>(std::min<uint64_t>(type.getMaximumLength(), INT32_MAX));
  switch (type.getKind()) {
    case orc::DECIMAL:
      return type.getPrecision() == 0
                 ? Type::decimal(Type::max_precision, unbounded_decimal_scale)
                 : Type::decimal(static_cast<int>(type.getPrecision()), static_cast<int>(type.getScale()));
    case orc::VARCHAR:
      return length > 0 && length <= Type::max_varchar_length ? Type::varchar(length) : TypeKind::string;
    case orc::CHAR:
      return length > 0 && length <= Type::max_char_length ? Type::character(length) : TypeKind::string;
    case orc::LIST:
      return Type::array(parts.at(0));
    case orc::MAP:
      return Type::map(parts.at(0), parts.at(1));
    case orc::STRUCT:
      return Type::structure(std::move(fields));
    case orc::UNION:
      return Type::union_of(parts);
    default:
      const auto* found = std::ranges::find(plain_kinds, type.getKind(), &PlainKinds::second);
      return found == std::end(plain_kinds) ? TypeKind::binary : found->first;
  }
}

std::unique_ptr<orc::Type> type_to_orc(const Type& type) {
  std::unique_ptr<orc::Type> result;
  switch (type.kind()) {
    case TypeKind::decimal:
      return orc::createDecimalType(static_cast<uint64_t>(type.precision()),
                                    static_cast<uint64_t>(type.scale()));
    case TypeKind::varchar:
      return orc::createCharType(orc::VARCHAR, static_cast<uint64_t>(type.length()));
    case TypeKind::character:
      return orc::createCharType(orc::CHAR, static_cast<uint64_t>(type.length()));
    case TypeKind::array:
      return orc::createListType(type_to_orc(type.element()));
    case TypeKind::map:
      return orc::createMapType(type_to_orc(type.key()), type_to_orc(type.value()));
    case TypeKind::structure:
      result = orc::createStructType();
      for (const Field& field : type.fields()) {
        result->addStructField(field.name, type_to_orc(field.type));
      }
      return result;
    case TypeKind::union_type:
      result = orc::createUnionType();
      for (const Field& alternative : type.fields().subspan(1)) {
        result->addUnionChild(type_to_orc(alternative.type));
      }
      return result;
    default:
      const auto* found = std::ranges::find(plain_kinds, type.kind(), &PlainKinds::first);
      if (found == std::end(plain_kinds)) {
        throw unsupported("The type " + type.name());
      }
      return orc::createPrimitiveType(found->second);
  }
}

}  // namespace hq
