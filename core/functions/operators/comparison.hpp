#pragma once

#include <vector>

#include "core/functions/function.hpp"

namespace hq {

/// A constant in the type of what it is compared with, if that changes no answer; else null.
ExprPtr adapt_constant(const ExprPtr& constant, const Type& type, const StatementContext& context);

/// The two operands of a comparison in one type. Casts a constant instead of a column where it can.
std::vector<ExprPtr> comparable_operands(const CallSite& site);

/// Whether one is a column of integers or floats and the other a text that is no number. For these Hive's
/// `=` is FALSE, while its other comparisons are NULL.
bool is_never_equal(const Expr& a, const Expr& b);

/// Whether values of the type can be equal without being stored alike, as maps in another order are.
bool holds_map(const Type& type);

/// `a = b` for two vectors of one type.
Vector equal_rows(const Vector& a, const Vector& b);

/// Hive's order of two values of `type`. Unlike `compare`, it ignores the order of a map's entries.
int compare_as(const Type& type, const Value& a, const Value& b);

}  // namespace hq
