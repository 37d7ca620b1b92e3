// Times to and from text, by pattern. Hive 3.1 does all of this in UTC, whatever the session's zone.
#include <fmt/core.h>

#include "core/calendar.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/datetime/clock.hpp"
#include "core/functions/datetime/date_pattern.hpp"
#include "core/functions/datetime/families.hpp"
#include "core/functions/strict_function.hpp"

namespace hq {
namespace {

constexpr std::string_view standard_pattern = "yyyy-MM-dd HH:mm:ss";

/// Keeps the last pattern compiled, which is nearly always the only one.
class PatternCache {
 public:
  explicit PatternCache(const CallSite& site) : warnings_(&site.context.warnings) {}

  /// Null for an invalid pattern.
  const DatePattern* find(std::string_view text) {
    if (text != text_) {
      text_ = text;
      pattern_ = DatePattern::compile(text);
      warn_of_week_year();
    }
    return pattern_ ? &*pattern_ : nullptr;
  }

  const DatePattern& require(std::string_view text) {
    if (const DatePattern* pattern = find(text)) {
      return *pattern;
    }
    throw execution_error(invalid_pattern_message(text));
  }

 private:
  void warn_of_week_year() const {
    if (pattern_ && pattern_->uses('Y') && !pattern_->uses('w')) {
      warnings_->add({.key = "week year",
                      .text = fmt::format("In the date pattern '{}', Y is the year of the week, which is not "
                                          "always the date's. The calendar year is y",
                                          *text_)});
    }
  }

  Warnings* warnings_;
  std::optional<std::string> text_;
  std::optional<DatePattern> pattern_;
};

int64_t epoch_seconds(Int128 nanos) {
  return static_cast<int64_t>(floor_divide(nanos, nanos_per_second));
}

BoundScalar bind_date_format(const CallSite& site) {
  require_argument_count(site, 2);
  require_text_argument(site, 1);
  auto body = [patterns = PatternCache(site)](std::string& out, Int128 nanos, std::string_view text) mutable {
    const DatePattern* pattern = patterns.find(text);
    if (pattern != nullptr) {
      pattern->format(out, nanos);
    }
    return pattern != nullptr;
  };
  return {{time_parameter(site, 0), TypeKind::string},
          TypeKind::string,
          reading_times(1, row_kernel(TypeKind::string, body))};
}

BoundScalar bind_from_unixtime(const CallSite& site) {
  auto body = [patterns = PatternCache(site)](std::string& out, int64_t seconds,
                                              std::string_view pattern) mutable {
    // Java counts milliseconds in 64 bits, and lets them overflow.
    const auto millis = static_cast<int64_t>(static_cast<uint64_t>(seconds) * 1000);
    patterns.require(pattern).format(out, Int128{millis} * nanos_per_milli);
  };
  return bind_signature(
      site, {{TypeKind::bigint, TypeKind::string}, TypeKind::string, {Value(std::string(standard_pattern))}},
      row_kernel(TypeKind::string, body));
}

BoundScalar bind_to_unix_timestamp(const CallSite& site) {
  require_argument_count(site, 1, 2);
  require_time(site, 0);
  if (!site.arguments[0]->type.is_text()) {
    std::vector<Type> parameters = argument_types(site);
    parameters[0] = instant_parameter(site);
    return bind_rows(std::move(parameters), TypeKind::bigint, epoch_seconds);
  }
  if (site.arguments.size() == 2) {
    require_text_argument(site, 1);
  }
  const int64_t this_year = civil_from_nanos(statement_instant(site.context)).date.year;
  auto body = [this_year, patterns = PatternCache(site)](std::string_view text,
                                                         std::string_view pattern) mutable {
    const std::optional<Int128> nanos = patterns.require(pattern).parse(text, this_year);
    return nanos ? std::optional(epoch_seconds(*nanos)) : std::nullopt;
  };
  return bind_signature(
      site, {{TypeKind::string, TypeKind::string}, TypeKind::bigint, {Value(std::string(standard_pattern))}},
      row_kernel(TypeKind::bigint, body));
}

BoundScalar bind_unix_timestamp(const CallSite& site) {
  if (site.arguments.empty()) {
    return bind_rows({}, TypeKind::bigint,
                     [now = epoch_seconds(statement_instant(site.context))] { return now; });
  }
  return bind_to_unix_timestamp(site);
}

}  // namespace

void add_time_text_forms(FunctionRegistry& registry) {
  add_strict(registry,
             {{"date_format"},
              "date_format(date, pattern)",
              "A date or timestamp as text, by a pattern of Java's `SimpleDateFormat`. NULL for an invalid "
              "pattern."},
             bind_date_format);
  add_strict(
      registry,
      {{"from_unixtime"},
       "from_unixtime(seconds[, pattern])",
       "The time in UTC that many seconds after 1970 began, as `yyyy-MM-dd HH:mm:ss` or by the pattern."},
      bind_from_unixtime);
  registry.add(ScalarFunction{{{"to_unix_timestamp"},
                               "to_unix_timestamp(time[, pattern])",
                               "The seconds from 1970 to a time in UTC. Text is read as `yyyy-MM-dd "
                               "HH:mm:ss` or by the pattern, and gives "
                               "NULL if it does not match."},
                              bind_to_unix_timestamp});
  registry.add(ScalarFunction{
      {{"unix_timestamp"},
       "unix_timestamp([time[, pattern]])",
       "The same as `to_unix_timestamp`; without arguments, the seconds at which the statement started."},
      bind_unix_timestamp});
}

}  // namespace hq
