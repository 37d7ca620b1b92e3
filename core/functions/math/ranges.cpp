// Where values stand among others: greatest, least and width_bucket.
#include <fmt/core.h>

#include <cmath>

#include "core/functions/adapter.hpp"
#include "core/functions/coercion.hpp"
#include "core/functions/math/families.hpp"
#include "core/functions/strict_function.hpp"

namespace hq {
namespace {

/// The type in which the first `count` arguments are compared.
Type compared_type(const CallSite& site, size_t count) {
  Type type;
  for (size_t i = 0; i < count; ++i) {
    const std::optional<Type> common = common_type_for_comparison(type, require_primitive(site, i));
    if (!common) {
      throw argument_type_error(site, i, fmt::format("comparable with {}", type.name()));
    }
    type = *common;
  }
  return type;
}

template <class T>
Kernel extreme_of_two(const Type& type, bool greatest) {
  return row_kernel(type, [greatest](T a, T b) {
    if constexpr (std::is_same_v<T, double>) {
      if (std::isnan(a) || std::isnan(b)) {
        return std::isnan(a) == greatest ? a : b;
      }
    }
    return (a < b) == greatest ? b : a;
  });
}

Kernel extreme_kernel(const Type& type, bool greatest) {
  if (type.is(TypeKind::decimal)) {
    return extreme_of_two<Int128>(type, greatest);
  }
  switch (type.storage()) {
    case Storage::int64:
      return extreme_of_two<int64_t>(type, greatest);
    case Storage::int128:
      return extreme_of_two<Int128>(type, greatest);
    case Storage::float64:
      return extreme_of_two<double>(type, greatest);
    case Storage::string:
      return extreme_of_two<std::string_view>(type, greatest);
    default:
      return extreme_of_two<bool>(type, greatest);
  }
}

BoundScalar bind_extreme(const CallSite& site, bool greatest) {
  require_argument_count(site, 2, any_number);
  const Type type = compared_type(site, site.arguments.size());
  return {std::vector<Type>(site.arguments.size(), type), type,
          [of_two = extreme_kernel(type, greatest)](std::span<const Vector> arguments, size_t rows) {
            Vector best = arguments[0];
            for (const Vector& next : arguments.subspan(1)) {
              best = of_two(std::array{best, next}, rows);
            }
            return best;
          }};
}

/// `buckets * part / whole`, rounded down, for a part less than the whole.
int64_t share_of(int64_t buckets, double part, double whole) {
  return java_long(static_cast<double>(buckets) * part / whole);
}

int64_t share_of(int64_t buckets, UInt128 part, UInt128 whole) {
  if (UInt128 product = 0; !__builtin_mul_overflow(part, buckets, &product)) {
    return static_cast<int64_t>(product / whole);
  }
  // Multiplies a bit at a time, keeping only the remainder, since the product has more than 128 bits.
  int64_t quotient = 0;
  UInt128 remainder = 0;
  const auto add = [&](UInt128 amount) {
    const bool carries = amount >= whole - remainder;
    remainder = carries ? amount - (whole - remainder) : remainder + amount;
    quotient += carries ? 1 : 0;
  };
  for (int bit = 31; bit >= 0; --bit) {
    quotient *= 2;
    add(remainder);
    add((buckets >> bit & 1) != 0 ? part : 0);
  }
  return quotient;
}

template <class T, class Distance>
int64_t width_bucket(T value, T start, T end, int64_t buckets) {
  if (buckets <= 0) {
    throw execution_error("width_bucket needs at least one bucket");
  }
  if (start == end) {
    throw execution_error("The two bounds of width_bucket must differ");
  }
  if (start > end) {
    value = -value;
    start = -start;
    end = -end;
  }
  if (value < start) {
    return 0;
  }
  const auto from_start = [&](T x) { return static_cast<Distance>(x) - static_cast<Distance>(start); };
  return (value >= end ? buckets : share_of(buckets, from_start(value), from_start(end))) + 1;
}

BoundScalar bind_width_bucket(const CallSite& site) {
  require_argument_count(site, 4);
  for (size_t i = 0; i < 3; ++i) {
    if (const Type& type = site.arguments[i]->type; !type.is_numeric() && !type.is(TypeKind::null)) {
      throw argument_type_error(site, i, "a number");
    }
  }
  require_passable(site, 3, TypeKind::integer);
  if (const Type type = compared_type(site, 3); type.is_integral() || type.is(TypeKind::decimal)) {
    return bind_rows({type, type, type, TypeKind::integer}, TypeKind::integer, width_bucket<Int128, UInt128>);
  }
  const Type real = TypeKind::float64;
  return bind_rows({real, real, real, TypeKind::integer}, TypeKind::integer, width_bucket<double, double>);
}

}  // namespace

void add_range_functions(FunctionRegistry& registry) {
  add_strict(registry,
             {{"greatest"}, "greatest(a, b, ...)", "The greatest of the values; NULL if any is NULL."},
             [](const CallSite& site) { return bind_extreme(site, true); });
  add_strict(registry, {{"least"}, "least(a, b, ...)", "The least of the values; NULL if any is NULL."},
             [](const CallSite& site) { return bind_extreme(site, false); });
  add_strict(registry,
             {{"width_bucket"},
              "width_bucket(x, start, end, buckets)",
              "Which of `buckets` equal parts of the range holds `x`, from 1; 0 before the range, `buckets + "
              "1` after it."},
             bind_width_bucket);
}

}  // namespace hq
