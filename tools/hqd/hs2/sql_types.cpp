#include "tools/hqd/hs2/sql_types.hpp"

#include <algorithm>
#include <array>

namespace hq::server {
namespace {

constexpr int32_t jdbc_other = 1111;
constexpr int32_t jdbc_object = 2000;

constexpr std::array<SqlType, 22> all_sql_types = {{
    {TypeKind::null, "VOID", 16, 0},
    {TypeKind::boolean, "BOOLEAN", 0, 16},
    {TypeKind::tinyint, "TINYINT", 1, -6, 3, 0},
    {TypeKind::smallint, "SMALLINT", 2, 5, 5, 0},
    {TypeKind::integer, "INT", 3, 4, 10, 0},
    {TypeKind::bigint, "BIGINT", 4, -5, 19, 0},
    {TypeKind::float32, "FLOAT", 5, 6, 7, 7},
    {TypeKind::float64, "DOUBLE", 6, 8, 15, 15},
    {TypeKind::string, "STRING", 7, 12, INT32_MAX},
    {TypeKind::character, "CHAR", 19, 1, Type::max_char_length},
    {TypeKind::varchar, "VARCHAR", 18, 12, Type::max_varchar_length},
    {TypeKind::date, "DATE", 17, 91, 10},
    {TypeKind::timestamp, "TIMESTAMP", 8, 93, 29, 9},
    {TypeKind::timestamp_local, "TIMESTAMP WITH LOCAL TIME ZONE", 22, jdbc_other, 31},
    {TypeKind::interval_year_month, "INTERVAL_YEAR_MONTH", 20, jdbc_other},
    {TypeKind::interval_day_time, "INTERVAL_DAY_TIME", 21, jdbc_other},
    {TypeKind::binary, "BINARY", 9, -2, INT32_MAX},
    {TypeKind::decimal, "DECIMAL", 15, 3, Type::max_precision, Type::max_precision},
    {TypeKind::array, "ARRAY", 10, 2003},
    {TypeKind::map, "MAP", 11, jdbc_object},
    {TypeKind::structure, "STRUCT", 12, 2002},
    {TypeKind::union_type, "UNIONTYPE", 13, jdbc_other},
}};

wire::PrimitiveType wire_type_of(const Type& type) {
  wire::PrimitiveType described;
  described.id = sql_type_of(type).wire_id;
  auto& qualifiers = described.qualifiers.by_name;
  if (type.is(TypeKind::decimal)) {
    qualifiers["precision"].__set_number(type.precision());
    qualifiers["scale"].__set_number(type.scale());
  } else if (type.is(TypeKind::character) || type.is(TypeKind::varchar)) {
    qualifiers["characterMaximumLength"].__set_number(type.length());
  }
  described.__isset.qualifiers = !qualifiers.empty();
  return described;
}

}  // namespace

std::span<const SqlType> sql_types() {
  return all_sql_types;
}

SqlType sql_type_of(const Type& type) {
  SqlType found = *std::ranges::find(all_sql_types, type.kind(), &SqlType::kind);
  if (type.is(TypeKind::decimal)) {
    found.size = type.precision();
    found.scale = type.scale();
  } else if (type.is(TypeKind::character) || type.is(TypeKind::varchar)) {
    found.size = type.length();
  }
  return found;
}

wire::Schema schema_of(std::span<const Field> fields) {
  wire::Schema schema;
  for (const Field& field : fields) {
    wire::ColumnDescription& column = schema.columns.emplace_back();
    column.name = field.name;
    column.position = static_cast<int32_t>(schema.columns.size());
    column.type.entries.emplace_back().__set_primitive(wire_type_of(field.type));
  }
  return schema;
}

}  // namespace hq::server
