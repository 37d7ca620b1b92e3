#include <algorithm>

#include "core/calendar.hpp"
#include "core/decimal.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/operators/cast.hpp"
#include "core/time_zone.hpp"

namespace hq {
namespace {

/// A timestamp's nanoseconds are this type's unscaled value. Its 17 integer digits keep days within 64 bits.
Type seconds_type() {
  return Type::decimal(26, 9);
}

/// From a decimal. Digits beyond the nanoseconds are dropped, not rounded.
Kernel seconds_to_timestamp(int scale) {
  return row_kernel(TypeKind::timestamp, [scale, seconds = seconds_type()](Int128 unscaled) {
    const int dropped = std::max(scale - seconds.scale(), 0);
    return fit_decimal({unscaled / power_of_ten(dropped), scale - dropped}, seconds);
  });
}

Kernel to_timestamp(const Type& from, const StatementContext& context) {
  const Type to = TypeKind::timestamp;
  if (from.is(TypeKind::date)) {
    return row_kernel(to, nanos_from_days);
  }
  if (from.is(TypeKind::timestamp_local)) {
    return row_kernel(
        to, [zone = TimeZone::of_session(context.settings)](Int128 utc) { return zone.to_local(utc); });
  }
  if (from.is(TypeKind::float32)) {
    return chain_kernels(relabel_kernel(TypeKind::float64), to_timestamp(TypeKind::float64, context));
  }
  if (from.is(TypeKind::float64)) {
    const Type digits = Type::decimal(Type::max_precision, 21);
    return chain_kernels(number_cast_kernel(from, digits), seconds_to_timestamp(digits.scale()));
  }
  if (from.is(TypeKind::decimal)) {
    return seconds_to_timestamp(from.scale());
  }
  const int64_t unit = context.settings.boolean("hive.int.timestamp.conversion.in.seconds") ? nanos_per_second
                                                                                            : nanos_per_milli;
  return chain_kernels(number_cast_kernel(from, TypeKind::bigint),
                       row_kernel(to, [unit](int64_t count) { return Int128{count} * unit; }));
}

Kernel from_timestamp(const Type& to, const StatementContext& context) {
  if (to.is(TypeKind::date)) {
    return row_kernel(to, days_from_nanos);
  }
  if (to.is(TypeKind::timestamp_local)) {
    return row_kernel(
        to, [zone = TimeZone::of_session(context.settings)](Int128 local) { return zone.to_utc(local); });
  }
  if (to.is_integral()) {
    // By way of a decimal, because seconds that are out of the type's range give NULL.
    const Type whole = decimal_type_of(TypeKind::bigint);
    return chain_kernels(
        row_kernel(whole, [](Int128 nanos) { return floor_divide(nanos, nanos_per_second); }),
        number_cast_kernel(whole, to));
  }
  return chain_kernels(relabel_kernel(seconds_type()), number_cast_kernel(seconds_type(), to));
}

}  // namespace

Kernel time_cast_kernel(const Type& from, const Type& to, const StatementContext& context) {
  if (from.is(TypeKind::timestamp)) {
    return from_timestamp(to, context);
  }
  if (to.is(TypeKind::timestamp)) {
    return to_timestamp(from, context);
  }
  if (to.is_numeric() || to.is(TypeKind::boolean)) {
    return null_kernel(to);
  }
  return chain_kernels(to_timestamp(from, context), from_timestamp(to, context));
}

}  // namespace hq
