#include "core/type.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/ascii.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"

namespace hq {
namespace {

constexpr std::array kind_names = {"void",
                                   "boolean",
                                   "tinyint",
                                   "smallint",
                                   "int",
                                   "bigint",
                                   "float",
                                   "double",
                                   "decimal",
                                   "string",
                                   "varchar",
                                   "char",
                                   "binary",
                                   "date",
                                   "timestamp",
                                   "timestamp with local time zone",
                                   "interval_year_month",
                                   "interval_day_time",
                                   "array",
                                   "map",
                                   "struct",
                                   "uniontype"};

uint16_t checked_length(std::string_view type, int length, int most) {
  if (length < 1 || length > most) {
    throw semantic_error(fmt::format("{} length {} out of allowed range [1, {}]", type, length, most));
  }
  return static_cast<uint16_t>(length);
}

std::string field_list(std::span<const Field> fields, bool with_names) {
  std::vector<std::string> pieces;
  for (const Field& field : fields) {
    pieces.push_back(with_names ? field.name + ":" + field.type.name() : field.type.name());
  }
  return "<" + join(pieces, ",") + ">";
}

}  // namespace

struct Type::Children {
  std::vector<Field> fields;
  /// The fields on all levels. Types share children, so `struct(x, x)` doubles this at no cost to itself.
  size_t total = 0;
};

Type::Type(TypeKind kind, std::vector<Field> fields) : kind_(kind) {
  constexpr size_t max_total_fields = 1'000'000;
  size_t total = fields.size();
  for (const Field& field : fields) {
    total += field.type.children_ ? field.type.children_->total : 0;
    depth_ = std::max(depth_, field.type.depth_);
  }
  // A map's entry has been counted as its level.
  depth_ += kind == TypeKind::map ? 0 : 1;
  if (depth_ > max_nesting) {
    throw semantic_error(fmt::format("A type is nested more than {} levels deep", max_nesting));
  }
  if (total > max_total_fields) {
    throw semantic_error(fmt::format("A type has more than {} fields, on all levels", max_total_fields));
  }
  children_ = std::make_shared<const Children>(Children{std::move(fields), total});
}

Type Type::decimal(int precision, int scale) {
  if (precision < 1 || precision > max_precision) {
    throw semantic_error(
        fmt::format("Decimal precision {} out of allowed range [1, {}]", precision, max_precision));
  }
  if (scale < 0 || scale > precision) {
    throw semantic_error(fmt::format("Decimal scale {} must be between 0 and the precision", scale));
  }
  Type type(TypeKind::decimal);
  type.precision_ = static_cast<uint8_t>(precision);
  type.scale_ = static_cast<uint8_t>(scale);
  return type;
}

Type Type::varchar(int length) {
  Type type(TypeKind::varchar);
  type.length_ = checked_length("Varchar", length, max_varchar_length);
  return type;
}

Type Type::character(int length) {
  Type type(TypeKind::character);
  type.length_ = checked_length("Char", length, max_char_length);
  return type;
}

Type Type::array(Type element) {
  return {TypeKind::array, {{"element", std::move(element)}}};
}

Type Type::map(Type key, Type value) {
  return {TypeKind::map, {{"entry", structure({{"key", std::move(key)}, {"value", std::move(value)}})}}};
}

Type Type::structure(std::vector<Field> fields) {
  return {TypeKind::structure, std::move(fields)};
}

Type Type::union_of(const std::vector<Type>& alternatives) {
  std::vector<Field> fields = {{"tag", TypeKind::tinyint}};
  for (const Type& alternative : alternatives) {
    fields.push_back({fmt::format("tag_{}", fields.size() - 1), alternative});
  }
  return {TypeKind::union_type, std::move(fields)};
}

Storage Type::storage() const {
  switch (kind_) {
    case TypeKind::null:
    case TypeKind::boolean:
      return Storage::byte;
    case TypeKind::float32:
    case TypeKind::float64:
      return Storage::float64;
    case TypeKind::decimal:
      return precision_ <= max_int64_precision ? Storage::int64 : Storage::int128;
    case TypeKind::string:
    case TypeKind::varchar:
    case TypeKind::character:
    case TypeKind::binary:
      return Storage::string;
    case TypeKind::timestamp:
    case TypeKind::timestamp_local:
    case TypeKind::interval_day_time:
      return Storage::int128;
    case TypeKind::array:
    case TypeKind::map:
      return Storage::list;
    case TypeKind::structure:
    case TypeKind::union_type:
      return Storage::record;
    default:
      return Storage::int64;
  }
}

std::span<const Field> Type::fields() const {
  return children_ ? std::span<const Field>(children_->fields) : std::span<const Field>();
}

const Type& Type::element() const {
  return children_->fields.front().type;
}

const Type& Type::key() const {
  return element().fields()[0].type;
}

const Type& Type::value() const {
  return element().fields()[1].type;
}

std::string Type::name() const {
  std::string base = kind_names.at(static_cast<size_t>(kind_));
  switch (kind_) {
    case TypeKind::decimal:
      return fmt::format("{}({},{})", base, precision(), scale());
    case TypeKind::varchar:
    case TypeKind::character:
      return fmt::format("{}({})", base, length());
    case TypeKind::array:
      return base + field_list(fields(), false);
    case TypeKind::map:
      return base + field_list(element().fields(), false);
    case TypeKind::structure:
      return base + field_list(fields(), true);
    case TypeKind::union_type:
      return base + field_list(fields().subspan(1), false);
    default:
      return base;
  }
}

bool operator==(const Type& a, const Type& b) {
  return a.kind_ == b.kind_ && a.precision_ == b.precision_ && a.scale_ == b.scale_ &&
         a.length_ == b.length_ && (a.children_ == b.children_ || std::ranges::equal(a.fields(), b.fields()));
}

}  // namespace hq
