#include <algorithm>
#include <array>
#include <string>

#include "core/ascii.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/operators/cast.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

bool text_is_true(std::string_view text) {
  constexpr std::array<std::string_view, 5> false_words = {"", "0", "no", "off", "false"};
  return std::ranges::none_of(false_words,
                              [&](std::string_view word) { return equals_ignoring_case(text, word); });
}

/// For the types that a cast prints as a result cell shows them.
Kernel printing_kernel(const Type& to, const TimeZone& zone) {
  return [to, zone](std::span<const Vector> arguments, size_t rows) {
    row_loop::RowLoop loop(arguments, rows, 1, 0, to);
    for (size_t row = 0; row < rows; ++row) {
      if (!arguments[0].is_null(row)) {
        std::string& text = loop.scratch();
        append_text(text, arguments[0], row, zone);
        loop.set(row, text);
      }
    }
    return loop.finish();
  };
}

}  // namespace

Kernel cast_from_text_kernel(const Type& to, const StatementContext& context) {
  switch (to.kind()) {
    case TypeKind::boolean:
      return row_kernel(to, text_is_true);
    case TypeKind::float32:
      return row_kernel(to, parse_float);
    case TypeKind::float64:
      return row_kernel(to, parse_double);
    case TypeKind::decimal:
      return row_kernel(to, [to](std::string_view text) { return parse_decimal(text, to); });
    case TypeKind::date:
      return row_kernel(to, parse_date);
    case TypeKind::timestamp:
      return row_kernel(to, parse_timestamp);
    case TypeKind::timestamp_local:
      return row_kernel(to, [zone = TimeZone::of_session(context.settings)](std::string_view text) {
        return parse_timestamp_local(text, zone);
      });
    case TypeKind::interval_year_month:
      return row_kernel(to, parse_interval_year_month);
    case TypeKind::interval_day_time:
      return row_kernel(to, parse_interval_day_time);
    default:
      return row_kernel(
          to, [kind = to.kind()](std::string_view text) { return parse_integer(trim(text), kind); });
  }
}

Kernel cast_to_text_kernel(const Type& from, const Type& to, const StatementContext& context) {
  if (from.is(TypeKind::character) && to.is(TypeKind::binary)) {
    // The one cast that keeps the padding.
    return printing_kernel(to, TimeZone());
  }
  if (from.storage() == Storage::string) {
    const bool unlimited = to.is(TypeKind::string) || to.is(TypeKind::binary);
    return unlimited ? relabel_kernel(to) : row_kernel(to, [](std::string_view text) { return text; });
  }
  switch (from.kind()) {
    case TypeKind::boolean:
      return row_kernel(to, [](bool value) { return std::string_view(value ? "TRUE" : "FALSE"); });
    case TypeKind::decimal:
      return row_kernel(to, [scale = from.scale()](std::string& out, Int128 value) {
        append_decimal(out, strip_trailing_zeros({value, scale}));
      });
    case TypeKind::timestamp_local:
      return printing_kernel(to, TimeZone::of_session(context.settings));
    default:
      return printing_kernel(to, TimeZone());
  }
}

}  // namespace hq
