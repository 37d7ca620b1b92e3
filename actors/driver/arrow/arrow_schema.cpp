#include <fmt/core.h>

#include "actors/driver/arrow/arrow_export.hpp"

namespace hq {
namespace {

struct SchemaParts {
  explicit SchemaParts(size_t child_count) : children(child_count) {}

  std::string format;
  std::string name;
  ArrowChildren<ArrowSchema> children;
};

std::string union_format(const Type& type) {
  std::string format = "+us:";
  for (size_t tag = 0; tag + 1 < type.fields().size(); ++tag) {
    format += fmt::format("{}{}", tag > 0 ? "," : "", tag);
  }
  return format;
}

std::string arrow_format(const Type& type) {
  switch (type.kind()) {
    case TypeKind::null:
      return "n";
    case TypeKind::boolean:
      return "b";
    case TypeKind::tinyint:
      return "c";
    case TypeKind::smallint:
      return "s";
    case TypeKind::integer:
      return "i";
    case TypeKind::bigint:
      return "l";
    case TypeKind::float32:
      return "f";
    case TypeKind::float64:
      return "g";
    case TypeKind::decimal:
      return fmt::format("d:{},{}", type.precision(), type.scale());
    case TypeKind::string:
    case TypeKind::varchar:
    case TypeKind::character:
      return "u";
    case TypeKind::binary:
      return "z";
    case TypeKind::date:
      return "tdD";
    case TypeKind::timestamp:
      return "tsu:";
    case TypeKind::timestamp_local:
      return "tsu:UTC";
    case TypeKind::interval_year_month:
      return "tiM";
    case TypeKind::interval_day_time:
      return "tin";
    case TypeKind::array:
      return "+l";
    case TypeKind::map:
      return "+m";
    case TypeKind::structure:
      return "+s";
    case TypeKind::union_type:
      break;
  }
  return union_format(type);
}

ArrowSchema schema_node(std::string name, std::string format, std::span<const Field> children) {
  auto parts = std::make_unique<SchemaParts>(children.size());
  parts->format = std::move(format);
  parts->name = std::move(name);
  for (size_t i = 0; i < children.size(); ++i) {
    const Type& type = children[i].type;
    const char* fixed_name = parts->format == "+l" ? "item" : parts->format == "+m" ? "entries" : nullptr;
    parts->children[i] =
        schema_node(fixed_name != nullptr ? fixed_name : children[i].name, arrow_format(type),
                    type.fields().subspan(type.is(TypeKind::union_type) ? 1 : 0));
  }
  if (parts->format == "+m") {
    parts->children[0].flags = 0;
    parts->children[0].children[0]->flags = 0;
  }
  const ArrowSchema node{
      .format = parts->format.c_str(), .name = parts->name.c_str(), .flags = ARROW_FLAG_NULLABLE};
  ArrowChildren<ArrowSchema>& made = parts->children;
  return made.hand_over(node, std::move(parts));
}

}  // namespace

ArrowSchema arrow_schema_of(std::span<const Field> fields) {
  return schema_node("", "+s", fields);
}

}  // namespace hq
