#include "core/functions/math/families.hpp"

#include <cmath>

#include "core/functions/arguments.hpp"

namespace hq {

Type numeric_parameter(const CallSite& site, size_t index) {
  const Type& type = site.arguments[index]->type;
  if (type.is_text() || type.is(TypeKind::null)) {
    return TypeKind::float64;
  }
  if (!type.is_numeric()) {
    throw argument_type_error(site, index, "a number");
  }
  return type;
}

int64_t java_long(double value) {
  if (std::abs(value) < 0x1p63) {
    return static_cast<int64_t>(value);
  }
  if (std::isnan(value)) {
    return 0;
  }
  return value < 0 ? INT64_MIN : INT64_MAX;
}

double java_power(double base, double exponent) {
  return std::abs(base) == 1 && !std::isfinite(exponent) ? std::nan("") : std::pow(base, exponent);
}

void add_math_functions(FunctionRegistry& registry) {
  add_elementary_functions(registry);
  add_rounding_functions(registry);
  add_integer_functions(registry);
  add_range_functions(registry);
  add_base_conversions(registry);
  add_format_number(registry);
}

}  // namespace hq
