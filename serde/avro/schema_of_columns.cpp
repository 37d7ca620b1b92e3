#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/ascii.hpp"
#include "core/error.hpp"
#include "serde/avro/schema.hpp"

namespace hq::avro {
namespace {

bool is_avro_name_character(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Avro's rule is stricter than that for the names of tables.
std::string valid_name(std::string_view name) {
  std::string valid(name.empty() || is_digit(name[0]) ? "_" : "");
  std::ranges::transform(name, std::back_inserter(valid),
                         [](char c) { return is_avro_name_character(c) ? c : '_'; });
  return valid;
}

std::string primitive_schema(const Type& type) {
  switch (type.kind()) {
    case TypeKind::null:
      return R"("null")";
    case TypeKind::tinyint:
    case TypeKind::smallint:
      return R"("int")";
    case TypeKind::bigint:
      return R"("long")";
    case TypeKind::binary:
      return R"("bytes")";
    case TypeKind::boolean:
    case TypeKind::integer:
    case TypeKind::float32:
    case TypeKind::float64:
    case TypeKind::string:
      return fmt::format(R"("{}")", type.name());
    case TypeKind::decimal:
      return fmt::format(R"({{"type":"bytes","logicalType":"decimal","precision":{},"scale":{}}})",
                         type.precision(), type.scale());
    case TypeKind::character:
    case TypeKind::varchar:
      return fmt::format(R"({{"type":"string","logicalType":"{}","maxLength":{}}})",
                         type.is(TypeKind::varchar) ? "varchar" : "char", type.length());
    case TypeKind::date:
      return R"({"type":"int","logicalType":"date"})";
    case TypeKind::timestamp:
      return R"({"type":"long","logicalType":"timestamp-millis"})";
    default:
      throw semantic_error(fmt::format("Avro cannot store the type {}", type.name()));
  }
}

class SchemaPrinter {
 public:
  std::string fields(std::span<const Field> columns) {
    std::vector<std::string> printed;
    for (const Field& column : columns) {
      if (valid_name(column.name) != column.name) {
        throw semantic_error(fmt::format(
            "Avro cannot store the name '{}': use letters, digits and underscores, and no digit first",
            column.name));
      }
      printed.push_back(
          fmt::format(R"({{"name":"{}","type":{},"default":null}})", column.name, nullable(column.type)));
    }
    return join(printed, ",");
  }

 private:
  std::string nullable(const Type& type) {
    if (type.is(TypeKind::null)) {
      return plain(type);
    }
    return fmt::format(R"(["null",{}])", type.is(TypeKind::union_type) ? branches(type) : plain(type));
  }

  std::string branches(const Type& type) {
    std::vector<std::string> printed;
    std::set<std::string> kinds = {"null"};
    for (const Field& alternative : type.fields().subspan(1)) {
      printed.push_back(plain(alternative.type));
      const std::string_view text = printed.back();
      const std::string_view kind = split(text, '"')[text.starts_with('{') ? 3 : 1];
      if (type.fields().size() < 3 || (kind != "record" && !kinds.emplace(kind).second)) {
        throw semantic_error(fmt::format(
            "Avro cannot store {}: a union needs two or more branches of different Avro types", type.name()));
      }
    }
    return join(printed, ",");
  }

  std::string plain(const Type& type) {
    if (type.is(TypeKind::array)) {
      return fmt::format(R"({{"type":"array","items":{}}})", nullable(type.element()));
    }
    if (type.is(TypeKind::map)) {
      if (!type.key().is_text()) {
        throw semantic_error(
            fmt::format("Avro cannot store {}: the keys of a map must be strings", type.name()));
      }
      return fmt::format(R"({{"type":"map","values":{}}})", nullable(type.value()));
    }
    if (type.is(TypeKind::structure)) {
      // Hive finds a record by its name, so the numbers must be Hive's: inner records first.
      const std::string members = fields(type.fields());
      return fmt::format(R"({{"type":"record","name":"record_{}","fields":[{}]}})", records_++, members);
    }
    return primitive_schema(type);
  }

  size_t records_ = 0;
};

}  // namespace

std::string schema_of_columns(std::string_view space, std::string_view name, std::span<const Field> columns) {
  return fmt::format(R"({{"type":"record","name":"{}","namespace":"{}","fields":[{}]}})", valid_name(name),
                     space.empty() ? "" : valid_name(space), SchemaPrinter().fields(columns));
}

}  // namespace hq::avro
