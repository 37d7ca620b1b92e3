#pragma once

#include <cstddef>
#include <cstdint>

#include "core/functions/registry.hpp"

namespace hq {

// One a file.
void add_elementary_functions(FunctionRegistry& registry);
void add_rounding_functions(FunctionRegistry& registry);
void add_integer_functions(FunctionRegistry& registry);
void add_range_functions(FunctionRegistry& registry);
void add_base_conversions(FunctionRegistry& registry);
void add_format_number(FunctionRegistry& registry);

/// The argument's type if it is a number, and double for text or NULL. Throws for any other.
Type numeric_parameter(const CallSite& site, size_t index);

/// Java's `(long)`: NaN gives 0, and what is out of range the nearest end.
int64_t java_long(double value);

/// Java's `Math.pow`.
double java_power(double base, double exponent);

}  // namespace hq
