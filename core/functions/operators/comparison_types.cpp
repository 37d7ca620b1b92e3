// How comparison.hpp brings two operands to one type.
#include <fmt/core.h>

#include <algorithm>

#include "core/decimal.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/calls.hpp"
#include "core/functions/coercion.hpp"
#include "core/functions/operators/comparison.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

/// Hive reads a string as a value of the other side's type, and falls back on doubles if it is none.
ExprPtr adapt_text(const std::string& text, const Type& type, const StatementContext& context) {
  if (type.is_numeric() && !type.is_floating()) {
    const std::optional<Decimal> number = parse_decimal(text);
    return number ? adapt_constant(make_constant(Type::decimal(Type::max_precision, number->scale),
                                                 Value(number->unscaled)),
                                   type, context)
                  : nullptr;
  }
  Value value = parse_value(text, type);
  return value.is_null() ? nullptr : make_constant(type, std::move(value));
}

bool loses_digits(const Type& from, const Type& to) {
  if (!to.is(TypeKind::decimal)) {
    return false;
  }
  const Type own = decimal_type_of(from);
  return own.precision() - own.scale() > to.precision() - to.scale();
}

ExprPtr in_common_type(const ExprPtr& operand, const Type& common, const StatementContext& context) {
  if (!loses_digits(operand->type, common)) {
    return make_cast(operand, common, context);
  }
  const ExprPtr decimal = make_cast(operand, decimal_type_of(operand->type), context);
  return make_call("$clamped_decimal", {decimal, make_int(common.scale())}, context);
}

bool is_text_but_no_number(const Expr& expr) {
  return expr.is_constant() && expr.type.is_text() && !expr.value.is_null() &&
         !parse_double(expr.value.as_string());
}

void warn_if_no_number(const Expr& text, const Expr& other, const StatementContext& context) {
  if (!other.is_constant() && is_text_but_no_number(text)) {
    context.warnings.add(
        {.text = fmt::format("{} is compared with {} ({}) as a number, but it is none, so the "
                             "comparison is never TRUE",
                             expr_text(text), expr_text(other), other.type.name())});
  }
}

/// Beside a float column Hive rounds a number to a float, so that 0.1 is found.
ExprPtr adapt_to_operand(const ExprPtr& constant, const Expr& operand, const StatementContext& context) {
  if (operand.is_column() && operand.type.is(TypeKind::float32) && constant->type.is_numeric()) {
    return make_cast(constant, operand.type, context);
  }
  return adapt_constant(constant, operand.type, context);
}

}  // namespace

ExprPtr adapt_constant(const ExprPtr& constant, const Type& type, const StatementContext& context) {
  const Type& own = constant->type;
  if (own == type) {
    return constant;
  }
  const std::optional<Type> common = common_type_for_comparison(own, type);
  if (!common || !can_cast(own, type)) {
    return nullptr;
  }
  if (constant->value.is_null() || *common == type) {
    return loses_digits(own, type) ? nullptr : make_cast(constant, type, context);
  }
  if (own.is_text() && type.is_numeric()) {
    return adapt_text(constant->value.as_string(), type, context);
  }
  // On the way to a float or a double, different values of the other side may become equal.
  if ((common->is_floating() && !type.is_floating()) || type.is_text() != own.is_text() ||
      !type.is_primitive()) {
    return nullptr;
  }
  ExprPtr adapted = make_cast(constant, type, context);
  const Value back = make_cast(adapted, own, context)->value;
  if (type.is(TypeKind::character)) {
    const std::string& text = constant->value.as_string();
    return text.find_first_not_of(' ', back.as_string().size()) == std::string::npos ? adapted : nullptr;
  }
  return back == constant->value ? adapted : nullptr;
}

bool is_never_equal(const Expr& a, const Expr& b) {
  const Expr& column = a.is_column() ? a : b;
  return column.is_column() && (column.type.is_integral() || column.type.is_floating()) &&
         is_text_but_no_number(a.is_column() ? b : a);
}

std::vector<ExprPtr> comparable_operands(const CallSite& site) {
  require_argument_count(site, 2);
  const ExprPtr& a = site.arguments[0];
  const ExprPtr& b = site.arguments[1];
  if (a->type == b->type) {
    return {a, b};
  }
  if (a->is_constant() != b->is_constant()) {
    if (const ExprPtr adapted = a->is_constant() ? adapt_to_operand(a, *b, site.context)
                                                 : adapt_to_operand(b, *a, site.context)) {
      return {a->is_constant() ? adapted : a, b->is_constant() ? adapted : b};
    }
  }
  const std::optional<Type> common = common_type_for_comparison(a->type, b->type);
  if (!common) {
    throw semantic_error(ErrorCode::invalid_argument,
                         fmt::format("Wrong arguments: '{}' cannot compare {} with {}", site.name,
                                     a->type.name(), b->type.name()));
  }
  if (common->is_floating()) {
    warn_if_no_number(*a, *b, site.context);
    warn_if_no_number(*b, *a, site.context);
  }
  return {in_common_type(a, *common, site.context), in_common_type(b, *common, site.context)};
}

}  // namespace hq
