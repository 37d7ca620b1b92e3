#pragma once

#include <vector>

#include "core/functions/function.hpp"

namespace hq {

/// A constant in the type of what it is compared with, if that changes no answer; else null.
ExprPtr adapt_constant(const ExprPtr& constant, const Type& type, const StatementContext& context);

/// The two operands of a comparison in one type. Casts a constant instead of a column where it can.
std::vector<ExprPtr> comparable_operands(const CallSite& site);

/// `a = b` for two vectors of one type.
Vector equal_rows(const Vector& a, const Vector& b);

/// Hive's order of two values of `type`. Unlike `compare`, it ignores the order of a map's entries.
int compare_as(const Type& type, const Value& a, const Value& b);

}  // namespace hq
