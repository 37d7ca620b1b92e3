#include "core/functions/coercion.hpp"

#include <algorithm>
#include <vector>

#include "core/decimal.hpp"
#include "core/functions/calls.hpp"
#include "core/functions/nested.hpp"

namespace hq {
namespace {

enum class Group : uint8_t { none, boolean, number, text, binary, time, interval, nested };

Group group_of(const Type& type) {
  switch (type.kind()) {
    case TypeKind::null:
      return Group::none;
    case TypeKind::boolean:
      return Group::boolean;
    case TypeKind::binary:
      return Group::binary;
    case TypeKind::date:
    case TypeKind::timestamp:
    case TypeKind::timestamp_local:
      return Group::time;
    case TypeKind::interval_year_month:
    case TypeKind::interval_day_time:
      return Group::interval;
    default:
      return type.is_numeric() ? Group::number : type.is_text() ? Group::text : Group::nested;
  }
}

/// Within the numbers or the times, the higher rank takes in the lower. Decimals stand below floats.
int rank_of(const Type& type) {
  return type.is(TypeKind::decimal) ? 2 * static_cast<int>(TypeKind::bigint) + 1
                                    : 2 * static_cast<int>(type.kind());
}

/// Which digits survive when 38 do not hold all of both types.
enum class Keep : uint8_t { integer_digits, fraction_digits };

Type common_decimal(const Type& a, const Type& b, Keep keep) {
  const int integer_digits = std::max(a.precision() - a.scale(), b.precision() - b.scale());
  const int scale = std::max(a.scale(), b.scale());
  const int precision = std::min(integer_digits + scale, Type::max_precision);
  return Type::decimal(precision, keep == Keep::integer_digits ? precision - integer_digits : scale);
}

using Rule = std::optional<Type> (*)(const Type&, const Type&);

std::optional<Type> common_nested(const Type& a, const Type& b, Rule rule) {
  if (a.kind() != b.kind() || a.is_primitive() || a.is(TypeKind::union_type) ||
      a.fields().size() != b.fields().size()) {
    return std::nullopt;
  }
  std::vector<Field> fields;
  for (size_t i = 0; i < a.fields().size(); ++i) {
    const std::optional<Type> common = rule(a.fields()[i].type, b.fields()[i].type);
    if (!common) {
      return std::nullopt;
    }
    fields.push_back({a.fields()[i].name, *common});
  }
  return with_fields(a, std::move(fields));
}

/// What all the rules agree on. `rule` is for the parts of nested types.
std::optional<Type> common_in_group(const Type& a, const Type& b, Rule rule, Keep keep) {
  if (a == b || b.is(TypeKind::null)) {
    return a;
  }
  if (a.is(TypeKind::null)) {
    return b;
  }
  if (group_of(a) != group_of(b)) {
    return std::nullopt;
  }
  const Type& higher = rank_of(a) > rank_of(b) ? a : b;
  switch (group_of(a)) {
    case Group::number:
      return higher.is(TypeKind::decimal) ? common_decimal(decimal_type_of(a), decimal_type_of(b), keep)
                                          : higher;
    case Group::text:
      return a.kind() != b.kind() ? TypeKind::string : a.length() > b.length() ? a : b;
    case Group::time:
      return higher;
    case Group::nested:
      return common_nested(a, b, rule);
    default:
      return std::nullopt;
  }
}

bool can_cast_primitive(const Type& from, const Type& to) {
  const Group source = group_of(from);
  const Group target = group_of(to);
  if (source == Group::text || target == Group::text) {
    return true;
  }
  if (source == Group::time) {
    return target == Group::time ||
           (!from.is(TypeKind::timestamp_local) && (target == Group::number || target == Group::boolean));
  }
  return (source == Group::number || source == Group::boolean) &&
         (target == Group::number || target == Group::boolean || to.is(TypeKind::timestamp));
}

}  // namespace

bool converts_implicitly(const Type& from, const Type& to) {
  if (from == to || from.is(TypeKind::null)) {
    return true;
  }
  switch (group_of(from)) {
    case Group::text:
      return to.is_text() || to.is(TypeKind::float64) || to.is(TypeKind::decimal);
    case Group::number:
    case Group::time:
      return to.is_text() || (group_of(to) == group_of(from) && rank_of(from) <= rank_of(to));
    default:
      return false;
  }
}

std::optional<Type> common_type(const Type& a, const Type& b) {
  if (std::optional<Type> common = common_in_group(a, b, common_type, Keep::integer_digits)) {
    return common;
  }
  if ((a.is_text() && converts_implicitly(b, a)) || (b.is_text() && converts_implicitly(a, b))) {
    return TypeKind::string;
  }
  return std::nullopt;
}

std::optional<Type> common_type_for_comparison(const Type& a, const Type& b) {
  if (std::optional<Type> common = common_in_group(a, b, common_type_for_comparison, Keep::fraction_digits)) {
    return common;
  }
  if (a.is_text() != b.is_text()) {
    const Type& other = a.is_text() ? b : a;
    if (const Group group = group_of(other);
        group == Group::time || group == Group::interval || group == Group::binary) {
      return other;
    }
  }
  const auto counts_as_number = [](const Type& type) {
    return type.is_numeric() || type.is_text() || type.is(TypeKind::boolean) || type.is(TypeKind::timestamp);
  };
  if (counts_as_number(a) && counts_as_number(b)) {
    return TypeKind::float64;
  }
  // A date has no value as a number, so Hive compares their texts.
  return common_type(a.is(TypeKind::date) && b.is_numeric() ? TypeKind::string : a,
                     b.is(TypeKind::date) && a.is_numeric() ? TypeKind::string : b);
}

std::optional<Type> common_type_for_union(const Type& a, const Type& b) {
  return common_in_group(a, b, common_type_for_union, Keep::integer_digits);
}

bool can_cast(const Type& from, const Type& to) {
  if (from == to || from.is(TypeKind::null)) {
    return true;
  }
  if (from.is_primitive() && to.is_primitive()) {
    return !to.is(TypeKind::null) && can_cast_primitive(from, to);
  }
  return from.kind() == to.kind() &&
         std::ranges::equal(from.fields(), to.fields(), can_cast, &Field::type, &Field::type);
}

}  // namespace hq
