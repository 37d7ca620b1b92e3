// Powers, logarithms, trigonometry, signs and random numbers.
#include <cmath>
#include <numbers>
#include <random>

#include "core/functions/adapter.hpp"
#include "core/functions/java_random.hpp"
#include "core/functions/math/families.hpp"
#include "core/functions/strict_function.hpp"

namespace hq {
namespace {

using RealFunction = double (*)(double);

void add_real(FunctionRegistry& registry, FunctionInfo info, RealFunction function) {
  add_scalar(registry, std::move(info), {{TypeKind::float64}, TypeKind::float64}, function);
}

void add_logarithm(FunctionRegistry& registry, FunctionInfo info, RealFunction function) {
  add_scalar(registry, std::move(info), {{TypeKind::float64}, TypeKind::float64},
             [function](double x) { return x <= 0 ? std::nullopt : std::optional(function(x)); });
}

BoundScalar bind_log(const CallSite& site) {
  require_argument_count(site, 1, 2);
  const Type real = TypeKind::float64;
  if (site.arguments.size() == 1) {
    return bind_signature(site, {{real}, real}, row_kernel(real, [](double x) {
                            return x <= 0 ? std::nullopt : std::optional(std::log(x));
                          }));
  }
  return bind_signature(site, {{real, real}, real}, row_kernel(real, [](double base, double x) {
                          return base <= 1 || x <= 0 ? std::nullopt
                                                     : std::optional(std::log(x) / std::log(base));
                        }));
}

BoundScalar bind_abs(const CallSite& site) {
  require_argument_count(site, 1);
  const Type type = numeric_parameter(site, 0);
  if (type.is(TypeKind::decimal)) {
    return bind_rows({type}, type, [](Int128 x) { return x < 0 ? -x : x; });
  }
  if (type.is_floating()) {
    return bind_rows({TypeKind::float64}, TypeKind::float64, [](double x) { return std::abs(x); });
  }
  return bind_rows({type}, type.is(TypeKind::bigint) ? type : TypeKind::integer,
                   [](int64_t x) { return x < 0 ? static_cast<int64_t>(0 - static_cast<uint64_t>(x)) : x; });
}

BoundScalar bind_sign(const CallSite& site) {
  require_argument_count(site, 1);
  if (const Type type = numeric_parameter(site, 0); type.is(TypeKind::decimal)) {
    return bind_rows({type}, TypeKind::integer, [](Int128 x) { return (x > 0 ? 1 : 0) - (x < 0 ? 1 : 0); });
  }
  return bind_rows({TypeKind::float64}, TypeKind::float64,
                   [](double x) { return (x > 0 ? 1.0 : 0.0) - (x < 0 ? 1.0 : 0.0); });
}

BoundScalar bind_rand(const CallSite& site) {
  require_argument_count(site, 0, 1);
  const bool seeded = !site.arguments.empty();
  if (seeded) {
    require_passable(site, 0, TypeKind::bigint);
  }
  // The seed is that of a task's first row.
  return bind_rows(std::vector<Type>(site.arguments.size(), TypeKind::bigint), TypeKind::float64,
                   [seeded, random = std::optional<JavaRandom>()](std::optional<int64_t> seed) mutable {
                     if (!random) {
                       std::random_device device;
                       random.emplace(seeded ? seed.value_or(0) : (int64_t{device()} << 16) ^ device());
                     }
                     return random->next_double();
                   });
}

void add_trigonometry(FunctionRegistry& registry) {
  using std::numbers::pi;
  add_real(registry, {{"sin"}, "sin(x)", "The sine of an angle in radians."},
           [](double x) { return std::sin(x); });
  add_real(registry, {{"cos"}, "cos(x)", "The cosine of an angle in radians."},
           [](double x) { return std::cos(x); });
  add_real(registry, {{"tan"}, "tan(x)", "The tangent of an angle in radians."},
           [](double x) { return std::tan(x); });
  const Signature unary = {{TypeKind::float64}, TypeKind::float64};
  add_scalar(registry, {{"asin"}, "asin(x)", "The arc sine in radians; NULL outside -1 to 1."}, unary,
             [](double x) { return std::abs(x) > 1 ? std::nullopt : std::optional(std::asin(x)); });
  add_scalar(registry, {{"acos"}, "acos(x)", "The arc cosine in radians; NULL outside -1 to 1."}, unary,
             [](double x) { return std::abs(x) > 1 ? std::nullopt : std::optional(std::acos(x)); });
  add_real(registry, {{"atan"}, "atan(x)", "The arc tangent in radians."},
           [](double x) { return std::atan(x); });
  add_real(registry, {{"degrees"}, "degrees(x)", "Radians as degrees."},
           [](double x) { return x * 180 / pi; });
  add_real(registry, {{"radians"}, "radians(x)", "Degrees as radians."},
           [](double x) { return x / 180 * pi; });
  add_scalar(registry, {{"pi"}, "pi()", "The ratio of a circle's circumference to its diameter."},
             {{}, TypeKind::float64}, [] { return pi; });
}

}  // namespace

void add_elementary_functions(FunctionRegistry& registry) {
  add_trigonometry(registry);
  add_scalar(registry, {{"e"}, "e()", "The base of the natural logarithm."}, {{}, TypeKind::float64},
             [] { return std::numbers::e; });
  add_real(registry, {{"exp"}, "exp(x)", "e to the power of `x`."}, [](double x) { return std::exp(x); });
  add_scalar(registry, {{"power", "pow"}, "power(x, y)", "`x` to the power of `y`, as a double."},
             {{TypeKind::float64, TypeKind::float64}, TypeKind::float64}, java_power);
  add_scalar(registry, {{"sqrt"}, "sqrt(x)", "The square root; NULL for a negative number."},
             {{TypeKind::float64}, TypeKind::float64},
             [](double x) { return x < 0 ? std::nullopt : std::optional(std::sqrt(x)); });
  // The C library's cube root of a double is often off in the last digit.
  add_real(registry, {{"cbrt"}, "cbrt(x)", "The cube root."},
           [](double x) { return static_cast<double>(std::cbrt(static_cast<long double>(x))); });
  add_logarithm(registry, {{"ln"}, "ln(x)", "The natural logarithm; NULL unless `x` is positive."},
                [](double x) { return std::log(x); });
  add_logarithm(registry, {{"log10"}, "log10(x)", "The logarithm to base 10; NULL unless `x` is positive."},
                [](double x) { return std::log10(x); });
  add_logarithm(registry, {{"log2"}, "log2(x)", "The logarithm to base 2; NULL unless `x` is positive."},
                [](double x) { return std::log(x) / std::numbers::ln2; });
  add_strict(registry, {{"log"}, "log([base, ]x)", "The logarithm to a base above 1, or the natural one."},
             bind_log);
  add_strict(registry, {{"abs"}, "abs(x)", "The number without its sign."}, bind_abs);
  add_strict(registry, {{"sign"}, "sign(x)", "-1, 0 or 1: an int for a decimal, else a double."}, bind_sign);
  registry.add(ScalarFunction{
      {.names = {"rand"},
       .usage = "rand([seed])",
       .description =
           "A random double from 0 up to 1. With a seed, each task draws the sequence of `java.util.Random`.",
       .deterministic = false},
      bind_rand});
}

}  // namespace hq
