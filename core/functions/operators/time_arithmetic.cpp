#include <utility>

#include "core/calendar.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/operators/arithmetic.hpp"
#include "core/time_zone.hpp"

namespace hq {
namespace {

constexpr TypeKind months_kind = TypeKind::interval_year_month;
constexpr TypeKind duration_kind = TypeKind::interval_day_time;

bool is_point(const Type& type) {
  return type.is(TypeKind::date) || type.is(TypeKind::timestamp) || type.is(TypeKind::timestamp_local);
}

Type with_time_of_day(const Type& point) {
  return point.is(TypeKind::date) ? TypeKind::timestamp : point;
}

/// For two values that count in the same unit.
template <class Count>
BoundScalar bind_sum(const Type& a, const Type& b, const Type& result, int sign) {
  return bind_rows({a, b}, result, [sign](Count x, Count y) { return x + sign * y; });
}

BoundScalar bind_month_shift(const Type& point, int sign, const StatementContext& context) {
  if (point.is(TypeKind::date)) {
    return bind_rows({point, months_kind}, point, [sign](int64_t days, int64_t months) {
      return add_months_to_days(days, sign * months);
    });
  }
  const TimeZone zone =
      point.is(TypeKind::timestamp_local) ? TimeZone::of_session(context.settings) : TimeZone();
  return bind_rows({point, months_kind}, point, [sign, zone](Int128 nanos, int64_t months) {
    const Int128 local = zone.to_local(nanos);
    const int64_t days = days_from_nanos(local);
    return zone.to_utc(local + nanos_from_days(add_months_to_days(days, sign * months) - days));
  });
}

std::optional<BoundScalar> bind_in_order(const Type& a, const Type& b, int sign,
                                         const StatementContext& context) {
  if (a == b && a.is(months_kind)) {
    return bind_sum<int64_t>(a, b, a, sign);
  }
  if ((a.is(duration_kind) || is_point(a)) && b.is(duration_kind)) {
    return bind_sum<Int128>(with_time_of_day(a), b, with_time_of_day(a), sign);
  }
  if (is_point(a) && b.is(months_kind)) {
    return bind_month_shift(a, sign, context);
  }
  if (a.is(TypeKind::date) && b.is_integral() && !b.is(TypeKind::bigint)) {
    return bind_sum<int64_t>(a, b, a, sign);
  }
  if (is_point(a) && is_point(b) && sign < 0) {
    const Type common = b.is(TypeKind::timestamp_local) ? b : with_time_of_day(a);
    return bind_sum<Int128>(common, common, duration_kind, sign);
  }
  return std::nullopt;
}

BoundScalar swapped(BoundScalar bound) {
  std::swap(bound.parameters[0], bound.parameters[1]);
  bound.kernel = [kernel = std::move(bound.kernel)](std::span<const Vector> arguments, size_t rows) {
    return kernel(std::vector{arguments[1], arguments[0]}, rows);
  };
  return bound;
}

/// A bare NULL stands for whatever goes with the other operand.
Type operand_type(const Type& own, const Type& other) {
  if (!own.is(TypeKind::null)) {
    return own;
  }
  return is_point(other) ? duration_kind : other;
}

}  // namespace

std::optional<BoundScalar> bind_time_arithmetic(Arithmetic operation, const CallSite& site) {
  const Type a = operand_type(site.arguments[0]->type, site.arguments[1]->type);
  const Type b = operand_type(site.arguments[1]->type, site.arguments[0]->type);
  if (operation == Arithmetic::subtract) {
    return bind_in_order(site.arguments[0]->type.is(TypeKind::null) ? b : a, b, -1, site.context);
  }
  if (operation != Arithmetic::add) {
    return std::nullopt;
  }
  if (is_point(b)) {
    std::optional<BoundScalar> bound = bind_in_order(b, a, 1, site.context);
    return bound ? std::optional(swapped(std::move(*bound))) : std::nullopt;
  }
  return bind_in_order(a, b, 1, site.context);
}

}  // namespace hq
