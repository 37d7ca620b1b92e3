#include "serde/columnar/orc_conversion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/functions/adapter.hpp"
#include "core/functions/operators/cast.hpp"
#include "core/julian_calendar.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

void append_spaced_hex(std::string& out, std::string_view bytes) {
  for (const char byte : bytes) {
    out += fmt::format("{}{:02x}", out.empty() ? "" : " ", static_cast<unsigned char>(byte));
  }
}

/// The reader holds a timestamp as an instant in UTC, but reads and prints text with Java's old date classes,
/// which have the machine's zone and the Julian calendar.
class JavaClock {
 public:
  explicit JavaClock(const StatementContext& context) : context_(context) {}

  Int128 to_local(Int128 utc) {
    const Int128 local = utc + noted(zone_.to_local(modern(utc)) - modern(utc));
    const int64_t days = days_from_nanos(local);
    return local + nanos_from_days(hybrid_calendar_day(days) - days);
  }

  Int128 to_utc(Int128 local) {
    const int64_t days = days_from_nanos(local);
    return local + nanos_from_days(proleptic_calendar_day(days) - days) +
           noted(zone_.to_utc(modern(local)) - modern(local));
  }

 private:
  /// Those classes know nothing of the mean solar time that towns once kept.
  static Int128 modern(Int128 nanos) {
    return std::max(nanos, nanos_from_days(days_from_civil({1900, 1, 1})));
  }

  Int128 noted(Int128 shift) {
    if (shift != 0 && !std::exchange(warned_, true)) {
      context_.warnings.add(
          {.text = fmt::format(
               "A column of an ORC file is converted to or from a timestamp, and as in Hive that "
               "shifts it between UTC and {}. To keep the times, declare the stored type and cast it",
               zone_.name())});
    }
    return shift;
  }

  const StatementContext& context_;
  TimeZone zone_ = TimeZone::system();
  bool warned_ = false;
};

}  // namespace

Kernel orc_conversion_kernel(const Type& from, const Type& to, const StatementContext& context) {
  if (from.is(TypeKind::float32) && to.is(TypeKind::float64)) {
    return chain_kernels(cast_kernel(from, TypeKind::string, context),
                         cast_kernel(TypeKind::string, to, context));
  }
  if (to.is(TypeKind::timestamp) && (from.is_text() || from.is(TypeKind::date))) {
    return chain_kernels(
        cast_kernel(from, to, context),
        row_kernel(to, [clock = JavaClock(context)](Int128 local) mutable { return clock.to_utc(local); }));
  }
  if (from.is(TypeKind::timestamp) && to.is(TypeKind::date)) {
    return row_kernel(to, [clock = JavaClock(context)](Int128 utc) mutable {
      return days_from_nanos(clock.to_local(utc));
    });
  }
  if (!to.is_text()) {
    return nullptr;
  }
  switch (from.kind()) {
    case TypeKind::binary:
      return row_kernel(to, append_spaced_hex);
    case TypeKind::date:
      return row_kernel(to,
                        [](std::string& out, int64_t days) { append_date(out, hybrid_calendar_day(days)); });
    case TypeKind::timestamp:
      return row_kernel(to, [clock = JavaClock(context)](std::string& out, Int128 utc) mutable {
        append_timestamp(out, clock.to_local(utc));
        out += utc % nanos_per_second == 0 ? ".0" : "";
      });
    default:
      return nullptr;
  }
}

}  // namespace hq
