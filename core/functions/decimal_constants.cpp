#include "core/functions/decimal_constants.hpp"

#include <algorithm>

namespace hq {

ExprPtr make_decimal(Decimal value) {
  const auto [unscaled, scale] = strip_trailing_zeros(value);
  return make_constant(Type::decimal(std::max(digit_count(unscaled), scale), scale), Value(unscaled));
}

ExprPtr with_own_digits(const ExprPtr& expr) {
  if (!expr->is_constant() || !expr->type.is(TypeKind::decimal) || expr->value.is_null()) {
    return expr;
  }
  const ExprPtr narrowest = make_decimal({expr->value.as_int128(), expr->type.scale()});
  return narrowest->type == expr->type ? expr : narrowest;
}

}  // namespace hq
