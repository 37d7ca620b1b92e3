#pragma once

#include "core/decimal.hpp"
#include "core/expr.hpp"

namespace hq {

/// The number in the narrowest decimal type that holds it, so 1.50 is a `decimal(2,1)`.
ExprPtr make_decimal(Decimal value);

/// Hive counts a decimal constant's own digits, not its type's. Gives any other expression as it is.
ExprPtr with_own_digits(const ExprPtr& expr);

}  // namespace hq
