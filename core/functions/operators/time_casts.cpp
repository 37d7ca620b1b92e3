#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "core/calendar.hpp"
#include "core/decimal.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/operators/cast.hpp"
#include "core/time_zone.hpp"

namespace hq {
namespace {

/// A timestamp's nanoseconds are this type's unscaled value.
Type seconds_type() {
  return Type::decimal(26, 9);
}

/// Hive's timestamps have years of four digits.
std::optional<Int128> if_in_range(Int128 nanos) {
  static const Int128 first = nanos_from_days(days_from_civil({0, 1, 1}));
  static const Int128 end = nanos_from_days(days_from_civil({10'000, 1, 1}));
  return nanos >= first && nanos < end ? std::optional(nanos) : std::nullopt;
}

/// The low 32 bits of the whole nanoseconds in these seconds, going by their printed digits.
uint32_t low_nanos(double seconds) {
  const std::string text = fmt::format("{}", std::abs(seconds));
  const size_t mark = std::min(text.find('e'), text.size());
  const auto exponent = mark == text.size() ? 0 : std::stoi(text.substr(mark + 1));
  std::string digits = text.substr(0, mark);
  const size_t point = std::min(digits.find('.'), digits.size());
  digits.erase(point, 1);
  digits.resize(static_cast<size_t>(std::max(static_cast<int>(point) + exponent + 9, 0)), '0');
  uint32_t nanos = 0;
  for (const char digit : digits) {
    nanos = nanos * 10 + static_cast<uint32_t>(digit - '0');
  }
  return seconds < 0 ? 0 - nanos : nanos;
}

/// Hive holds the whole seconds as milliseconds in a long and the rest in an int, and lets both wrap round.
std::optional<Int128> double_to_timestamp(double seconds) {
  if (!std::isfinite(seconds)) {
    return std::nullopt;
  }
  const auto whole = static_cast<uint64_t>(saturated_integer(seconds, true));
  const auto millis = static_cast<int64_t>(whole * 1000);
  const auto rest = static_cast<int32_t>(low_nanos(seconds) - whole * nanos_per_second);
  if (rest >= nanos_per_second || rest < -nanos_per_second) {
    return std::nullopt;
  }
  return if_in_range(Int128{floor_divide(millis, 1000)} * nanos_per_second + rest);
}

/// Digits beyond the nanoseconds are dropped, not rounded.
std::optional<Int128> decimal_to_timestamp(Decimal seconds) {
  const int dropped = std::max(seconds.scale - 9, 0);
  const std::optional<Int128> nanos =
      rescale({seconds.unscaled / power_of_ten(dropped), seconds.scale - dropped}, 9);
  return nanos ? if_in_range(*nanos) : std::nullopt;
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
  if (from.is_floating()) {
    return row_kernel(to, double_to_timestamp);
  }
  if (from.is(TypeKind::decimal)) {
    return row_kernel(
        to, [scale = from.scale()](Int128 unscaled) { return decimal_to_timestamp({unscaled, scale}); });
  }
  const int64_t unit = context.settings.boolean("hive.int.timestamp.conversion.in.seconds") ? nanos_per_second
                                                                                            : nanos_per_milli;
  return chain_kernels(number_cast_kernel(from, TypeKind::bigint),
                       row_kernel(to, [unit](int64_t count) { return if_in_range(Int128{count} * unit); }));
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
