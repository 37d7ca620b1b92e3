#pragma once

#include "core/functions/function.hpp"

namespace hq {

/// Converts its one argument; a value that has no counterpart becomes NULL. Throws a semantic error for types
/// that `can_cast` refuses.
Kernel cast_kernel(const Type& from, const Type& to, const StatementContext& context);

/// The parts of `cast_kernel` for primitive types. Each takes only pairs that can be cast.
Kernel cast_from_text_kernel(const Type& to, const StatementContext& context);
Kernel cast_to_text_kernel(const Type& from, const Type& to, const StatementContext& context);
/// Among numbers and booleans.
Kernel number_cast_kernel(const Type& from, const Type& to);
/// From or to a date or a timestamp.
Kernel time_cast_kernel(const Type& from, const Type& to, const StatementContext& context);

/// As in Java: NaN is 0, and a number out of range is the nearest that a long has, or else an int.
int64_t saturated_integer(double value, bool is_long);

/// For a cast that changes no stored value.
Kernel relabel_kernel(const Type& to);
/// For a cast whose result is always NULL.
Kernel null_kernel(const Type& to);
/// `second` applied to the result of `first`.
Kernel chain_kernels(Kernel first, Kernel second);

}  // namespace hq
