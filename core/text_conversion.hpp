#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/decimal.hpp"
#include "core/time_zone.hpp"
#include "core/type.hpp"
#include "core/value.hpp"
#include "core/vector.hpp"

// Hive's text form of every type. A parser gives nothing where Hive gives NULL.
namespace hq {

/// A field of a text file: `true` or `false` in any case; if `extended`, also `t`, `f`, `1` and `0`.
std::optional<bool> parse_boolean(std::string_view text, bool extended = false);
/// A sign, digits and a fraction that is dropped, within the range of `kind`. No spaces: a cast trims first.
std::optional<int64_t> parse_integer(std::string_view text, TypeKind kind = TypeKind::bigint);
/// As Java's `parseDouble` and `parseFloat`: spaces around, `NaN`, `Infinity`, `1e3`, `1.5d`.
std::optional<double> parse_double(std::string_view text);
std::optional<double> parse_float(std::string_view text);
/// The unscaled value in a decimal type, rounded. Spaces around it and an exponent are allowed.
std::optional<Int128> parse_decimal(std::string_view text, const Type& type);
/// At the smallest scale that holds it, rounded to 38 digits.
std::optional<Decimal> parse_decimal(std::string_view text);
/// `y-m-d`; a time after it is dropped. A month or day out of range carries over, as in Hive 3.1.
std::optional<int64_t> parse_date(std::string_view text);
/// `y-m-d[ h:m:s[.fraction]]`.
std::optional<Int128> parse_timestamp(std::string_view text);
/// A timestamp and an optional zone, else in `zone`.
std::optional<Int128> parse_timestamp_local(std::string_view text, const TimeZone& zone);
/// `[-]y-m`, as months.
std::optional<int64_t> parse_interval_year_month(std::string_view text);
/// `[-]d h:m:s[.fraction]`, as nanoseconds.
std::optional<Int128> parse_interval_day_time(std::string_view text);

/// Cuts `text` to the length of a char or varchar type, and takes trailing spaces off a char.
std::string_view fit_text(std::string_view text, const Type& type);
/// Of UTF-8 text, in code points.
size_t character_count(std::string_view text);

/// A value of any primitive type, read as a field of a text file is; NULL if it does not parse.
Value parse_value(std::string_view text, const Type& type, const TimeZone& zone = {});

void append_integer(std::string& out, int64_t value);
/// As Java's `toString`: `1.0`, `1.0E10`, `NaN`.
void append_double(std::string& out, double value);
void append_float(std::string& out, float value);
/// With all `scale` fraction digits.
void append_decimal(std::string& out, Decimal value);
void append_date(std::string& out, int64_t days);
/// A fraction only if there is one, without trailing zeros.
void append_timestamp(std::string& out, Int128 nanos);
/// `2020-01-01 12:00:00.0 US/Pacific`.
void append_timestamp_local(std::string& out, Int128 utc_nanos, const TimeZone& zone);
void append_interval_year_month(std::string& out, int64_t months);
void append_interval_day_time(std::string& out, Int128 nanos);
/// In double quotes, with JSON's escapes.
void append_json_string(std::string& out, std::string_view text);

/// Any value as a result cell shows it: `NULL`, decimals and chars padded, binary as it is, nested values in
/// Hive's JSON form. `zone` is the session's, and matters only for timestamps with a local time zone.
void append_text(std::string& out, const Vector& vector, size_t row, const TimeZone& zone = {});
std::string value_text(const Value& value, const Type& type, const TimeZone& zone = {});

}  // namespace hq
