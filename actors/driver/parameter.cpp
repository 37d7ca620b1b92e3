#include "hq/parameter.hpp"

#include <fmt/core.h>

#include "actors/driver/internals.hpp"
#include "core/ascii.hpp"
#include "core/error.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

/// Hive's casts cut text short, drop a fraction, and read February 30 as a day in March. A parameter must
/// not change like that.
bool is_exact(const Type& type, std::string_view text) {
  if (type.is(TypeKind::string) || type.is(TypeKind::binary)) {
    return true;
  }
  if (type.is_text()) {
    return character_count(text) <= static_cast<size_t>(type.length());
  }
  const Value value = type.is(TypeKind::null) ? Value() : parse_value(text, type);
  if (value.is_null()) {
    return false;
  }
  if (type.is(TypeKind::date) || type.is(TypeKind::timestamp) || type.is(TypeKind::timestamp_local)) {
    const std::string_view day = type.is(TypeKind::date) ? text : text.substr(0, text.find(' '));
    const Value parsed = parse_value(day, TypeKind::date);
    return !parsed.is_null() && value_text(parsed, TypeKind::date) == day;
  }
  return !type.is_integral() || text.find('.') == std::string_view::npos;
}

}  // namespace

Parameter::Parameter(std::nullptr_t) : data_(std::make_shared<const Data>()) {}

Parameter::Parameter(bool value) : Parameter(of(TypeKind::boolean, value ? "true" : "false")) {}

Parameter::Parameter(int32_t value) : Parameter(of(TypeKind::integer, std::to_string(value))) {}

Parameter::Parameter(int64_t value) : Parameter(of(TypeKind::bigint, std::to_string(value))) {}

Parameter::Parameter(double value)
    : Parameter(of(TypeKind::float64, value_text(Value(value), TypeKind::float64))) {}

Parameter::Parameter(std::string value)
    : data_(std::make_shared<const Data>(Data{{TypeKind::string, std::move(value)}})) {}

Parameter::Parameter(std::string_view value) : Parameter(std::string(value)) {}

Parameter::Parameter(const char* value)
    : Parameter(value == nullptr ? Parameter() : Parameter(std::string(value))) {}

Parameter Parameter::of(const Type& type, std::string_view text) {
  if (!type.is_primitive()) {
    throw unsupported(fmt::format("A parameter of type {}", type.name()));
  }
  const bool lacks_size = type.is(TypeKind::decimal)
                              ? type.precision() == 0
                              : type.is_text() && !type.is(TypeKind::string) && type.length() == 0;
  if (lacks_size) {
    throw semantic_error("The type of a decimal, char or varchar parameter needs its size");
  }
  if (!is_exact(type, text)) {
    throw semantic_error(fmt::format("The parameter '{}' is no value of type {}", text, type.name()));
  }
  Parameter parameter;
  parameter.data_ = std::make_shared<const Data>(
      Data{{type, type.is(TypeKind::boolean) ? to_lower(text) : std::string(text)}});
  return parameter;
}

}  // namespace hq
