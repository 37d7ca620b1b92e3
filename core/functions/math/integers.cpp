// Remainders, shifts and factorials.
#include <cmath>

#include "core/decimal.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/coercion.hpp"
#include "core/functions/math/families.hpp"
#include "core/functions/strict_function.hpp"

namespace hq {
namespace {

template <class Real>
std::optional<double> real_pmod(double a, double b) {
  if (b == 0) {
    return std::nullopt;
  }
  const auto divisor = static_cast<Real>(b);
  return std::fmod(std::fmod(static_cast<Real>(a), divisor) + divisor, divisor);
}

std::optional<int64_t> integer_pmod(int64_t a, int64_t b) {
  if (b == 0) {
    return std::nullopt;
  }
  const int64_t remainder = b == -1 ? 0 : a % b;
  return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

BoundScalar bind_decimal_pmod(const Type& left, const Type& right) {
  const int scale = std::max(left.scale(), right.scale());
  const int integer_digits = std::max(left.precision() - left.scale(), right.precision() - right.scale());
  return bind_rows({left, right}, Type::decimal(std::min(integer_digits + scale, Type::max_precision), scale),
                   [=](Int128 a, Int128 b) {
                     const Decimal divisor{b, right.scale()};
                     const std::optional<Int128> remainder =
                         decimal_remainder({a, left.scale()}, divisor, scale);
                     const bool opposite = remainder && *remainder != 0 && (*remainder < 0) != (b < 0);
                     return opposite ? add_decimals({*remainder, scale}, divisor, scale) : remainder;
                   });
}

BoundScalar bind_pmod(const CallSite& site) {
  require_argument_count(site, 2);
  const Type left = numeric_parameter(site, 0);
  const Type right = numeric_parameter(site, 1);
  const Type type = common_type(left, right).value_or(TypeKind::float64);
  if (type.is(TypeKind::decimal)) {
    return bind_decimal_pmod(decimal_type_of(left), decimal_type_of(right));
  }
  if (type.is_floating()) {
    return bind_rows({type, type}, type, type.is(TypeKind::float32) ? real_pmod<float> : real_pmod<double>);
  }
  return bind_rows({type, type}, type, [](int64_t a, int64_t b) { return integer_pmod(a, b); });
}

/// `bits` is 32 or 64, and `count` less than that.
using Shift = int64_t (*)(int64_t value, int64_t count, int bits);

void add_shift(FunctionRegistry& registry, FunctionInfo info, Shift shift) {
  add_strict(registry, std::move(info), [shift](const CallSite& site) {
    require_argument_count(site, 2);
    const bool wide = site.arguments[0]->type.is(TypeKind::bigint);
    const Type type = wide ? TypeKind::bigint : TypeKind::integer;
    return bind_signature(site, {{type, TypeKind::integer}, type},
                          row_kernel(type, [shift, bits = wide ? 64 : 32](int64_t value, int64_t count) {
                            return shift(value, count & (bits - 1), bits);
                          }));
  });
}

std::optional<int64_t> factorial(int64_t n) {
  if (n < 0 || n > 20) {
    return std::nullopt;
  }
  int64_t product = 1;
  for (int64_t factor = 2; factor <= n; ++factor) {
    product *= factor;
  }
  return product;
}

}  // namespace

void add_integer_functions(FunctionRegistry& registry) {
  add_strict(registry, {{"pmod"}, "pmod(a, b)", "The remainder, with the sign of `b`. NULL when `b` is 0."},
             bind_pmod);
  add_shift(registry,
            {{"shiftleft"}, "shiftleft(a, bits)", "The bits of an int or bigint moved to the left."},
            [](int64_t value, int64_t count, int) { return value << count; });
  add_shift(registry,
            {{"shiftright"}, "shiftright(a, bits)", "The bits moved to the right, keeping the sign."},
            [](int64_t value, int64_t count, int) { return value >> count; });
  add_shift(
      registry,
      {{"shiftrightunsigned"},
       "shiftrightunsigned(a, bits)",
       "The bits moved to the right, with zeros coming in."},
      [](int64_t value, int64_t count, int bits) {
        return static_cast<int64_t>((static_cast<uint64_t>(value) & (UINT64_MAX >> (64 - bits))) >> count);
      });
  add_scalar(registry,
             {{"factorial"}, "factorial(n)", "The product of 1 to `n`; NULL unless `n` is 0 to 20."},
             {{TypeKind::integer}, TypeKind::bigint}, factorial);
}

}  // namespace hq
