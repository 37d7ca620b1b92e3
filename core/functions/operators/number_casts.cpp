#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "core/decimal.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/operators/cast.hpp"
#include "core/functions/operators/vector_loops.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

template <class In, class Out, class Conversion>
Kernel plain_kernel(const Type& to, Conversion conversion) {
  return [=](std::span<const Vector> arguments, size_t rows) {
    return fit_to_type(map_values<In, Out>(Vector::allocate(to, rows), arguments[0], conversion));
  };
}

int bits_of(const Type& integer) {
  return 8 << (static_cast<int>(integer.kind()) - static_cast<int>(TypeKind::tinyint));
}

Kernel decimal_to_decimal(const Type& from, const Type& to) {
  Kernel general = row_kernel(
      to, [from = from.scale(), to = to.scale()](Int128 value) { return rescale({value, from}, to); });
  const int shift = to.scale() - from.scale();
  if (shift < 0 || shift > Type::max_int64_precision || to.precision() < from.precision() + shift) {
    return general;
  }
  if (shift == 0) {
    return relabel_kernel(to);
  }
  const auto factor = static_cast<int64_t>(power_of_ten(shift));
  return [=, general = std::move(general)](std::span<const Vector> arguments, size_t rows) {
    if (arguments[0].storage() != Storage::int64) {
      return general(arguments, rows);
    }
    bool overflow = false;
    const Vector narrow = map_values<int64_t, int64_t>(
        Vector::allocate(to, Storage::int64, rows), arguments[0], [&](int64_t value) {
          overflow |= __builtin_mul_overflow(value, factor, &value);
          return value;
        });
    return overflow ? general(arguments, rows) : narrow;
  };
}

Kernel from_integer(const Type& from, const Type& to) {
  switch (to.kind()) {
    case TypeKind::boolean:
      return plain_kernel<int64_t, uint8_t>(to, [](int64_t value) { return value != 0; });
    case TypeKind::float32:
      return plain_kernel<int64_t, double>(to, [](int64_t value) { return static_cast<float>(value); });
    case TypeKind::float64:
      return plain_kernel<int64_t, double>(to, [](int64_t value) { return static_cast<double>(value); });
    case TypeKind::decimal:
      return decimal_to_decimal(decimal_type_of(from), to);
    default:
      return from.kind() <= to.kind() ? relabel_kernel(to)
                                      : plain_kernel<int64_t, int64_t>(to, std::identity());
  }
}

Kernel from_floating(const Type& from, const Type& to) {
  switch (to.kind()) {
    case TypeKind::boolean:
      return plain_kernel<double, uint8_t>(to, [](double value) { return value != 0; });
    case TypeKind::float32:
      return plain_kernel<double, double>(to, std::identity());
    case TypeKind::float64:
      return relabel_kernel(to);
    case TypeKind::decimal:
      // By way of the printed digits, so that 0.1 stays 0.1.
      return row_kernel(
          to, [to, is_float = from.is(TypeKind::float32), text = std::string()](double value) mutable {
            text.clear();
            is_float ? append_float(text, static_cast<float>(value)) : append_double(text, value);
            return parse_decimal(text, to);
          });
    default:
      return plain_kernel<double, int64_t>(to, [is_long = to.is(TypeKind::bigint)](double value) {
        return saturated_integer(value, is_long);
      });
  }
}

Kernel from_decimal(const Type& from, const Type& to) {
  const int scale = from.scale();
  if (to.is(TypeKind::boolean)) {
    return row_kernel(to, [](Int128 value) { return value != 0; });
  }
  if (to.is_floating()) {
    return row_kernel(to, [scale](Int128 value) { return decimal_to_double({value, scale}); });
  }
  if (to.is(TypeKind::decimal)) {
    return decimal_to_decimal(from, to);
  }
  return row_kernel(to, [scale, limit = Int128{1} << (bits_of(to) - 1)](Int128 value) {
    const Int128 whole = value / power_of_ten(scale);
    return whole >= -limit && whole < limit ? std::optional(static_cast<int64_t>(whole)) : std::nullopt;
  });
}

}  // namespace

int64_t saturated_integer(double value, bool is_long) {
  if (std::isnan(value)) {
    return 0;
  }
  if (!is_long) {
    return static_cast<int64_t>(std::clamp<double>(value, INT32_MIN, INT32_MAX));
  }
  return value >= 0x1p63 ? INT64_MAX : static_cast<int64_t>(std::max(value, -0x1p63));
}

Kernel number_cast_kernel(const Type& from, const Type& to) {
  if (from.is(TypeKind::boolean)) {
    return chain_kernels(plain_kernel<uint8_t, int64_t>(TypeKind::tinyint, std::identity()),
                         from_integer(TypeKind::tinyint, to));
  }
  if (from.is_integral()) {
    return from_integer(from, to);
  }
  return from.is_floating() ? from_floating(from, to) : from_decimal(from, to);
}

}  // namespace hq
