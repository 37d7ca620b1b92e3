#include "actors/compiler/analyzer/expressions/literals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "actors/compiler/analyzer/query_error_codes.hpp"
#include "core/functions/calls.hpp"
#include "core/functions/decimal_constants.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

ExprPtr integer_of(const std::string& text, TypeKind kind) {
  const std::optional<int64_t> value = parse_integer(text, kind);
  return value ? make_constant(kind, Value(*value)) : nullptr;
}

ExprPtr double_of(const std::string& text) {
  const std::optional<double> value = parse_double(text);
  return value ? make_constant(TypeKind::float64, Value(*value)) : nullptr;
}

ExprPtr decimal_of(const std::string& text) {
  const std::optional<Decimal> value = parse_decimal(text);
  return value ? make_decimal(*value) : double_of(text);
}

ExprPtr narrowest_number(const std::string& text) {
  for (const TypeKind kind : {TypeKind::integer, TypeKind::bigint}) {
    if (ExprPtr number = integer_of(text, kind)) {
      return number;
    }
  }
  return decimal_of(text);
}

Error invalid_literal(const std::string& text, TypeKind kind, std::string_view form, SourceRange range) {
  return semantic_error(Type(kind).is_numeric() ? query_error::invalid_number : ErrorCode::generic,
                        fmt::format("Invalid {} literal '{}': {}", Type(kind).name(), text, form), range);
}

ExprPtr sized_integer(const std::string& text, TypeKind kind, SourceRange range) {
  ExprPtr number = integer_of(text, kind);
  if (!number) {
    throw invalid_literal(text, kind, "it is out of range", range);
  }
  return number;
}

}  // namespace

ExprPtr bind_literal(const ast::Literal& literal, SourceRange range, const StatementContext& context) {
  const std::string& text = literal.text;
  const auto converted = [&](TypeKind kind, std::string_view form) {
    ExprPtr value = make_cast(make_string(text), kind, context);
    if (value->is_constant() && value->value.is_null()) {
      throw invalid_literal(text, kind, fmt::format("write it as '{}'", form), range);
    }
    return value;
  };
  using Kind = ast::LiteralKind;
  switch (literal.kind) {
    case Kind::null:
      return make_null(TypeKind::null);
    case Kind::boolean:
      return make_bool(text == "true");
    case Kind::integer:
      return narrowest_number(text);
    case Kind::tinyint:
      return sized_integer(text, TypeKind::tinyint, range);
    case Kind::smallint:
      return sized_integer(text, TypeKind::smallint, range);
    case Kind::bigint:
      return sized_integer(text, TypeKind::bigint, range);
    case Kind::decimal:
      return decimal_of(text);
    case Kind::float64:
      return double_of(text);
    case Kind::string:
      return make_string(text);
    case Kind::date:
      return converted(TypeKind::date, "yyyy-mm-dd");
    case Kind::timestamp:
      return converted(TypeKind::timestamp, "yyyy-mm-dd hh:mm:ss");
    case Kind::timestamp_local:
      return converted(TypeKind::timestamp_local, "yyyy-mm-dd hh:mm:ss zone");
    case Kind::interval_year_month:
      return converted(TypeKind::interval_year_month, "years-months");
    case Kind::interval_day_time:
      return converted(TypeKind::interval_day_time, "days hh:mm:ss");
  }
  throw internal_error("Unknown kind of literal");
}

}  // namespace hq
