// format_number, with the patterns of Java's DecimalFormat.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/calendar.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/math/digits.hpp"
#include "core/functions/math/families.hpp"
#include "core/functions/strict_function.hpp"

namespace hq {
namespace {

/// Java writes no more fraction digits than this.
constexpr int64_t most_fraction_digits = 340;
constexpr std::string_view number_pattern_characters = "#0,.";

struct Affixes {
  std::string prefix;
  std::string suffix;
};

struct NumberPattern {
  Affixes positive;
  Affixes negative = {"-"};
  int64_t least_integer_digits = 1;
  /// Matters only with an exponent.
  int64_t most_integer_digits = 1;
  int64_t least_places = 0;
  int64_t most_places = 0;
  /// 0 for no separators.
  int64_t group_size = 3;
  bool always_shows_point = false;
  /// 0 for no exponent.
  size_t exponent_digits = 0;
  /// The power of ten that a percent or per-mille sign multiplies by.
  int shift = 0;
};

class NumberPatternReader {
 public:
  explicit NumberPatternReader(std::string_view text) : text_(text), rest_(text) {}

  NumberPattern read() {
    if (text_.empty()) {
      return {.least_integer_digits = 0, .most_places = most_fraction_digits};
    }
    NumberPattern pattern = read_half();
    pattern.negative = {"-" + pattern.positive.prefix, pattern.positive.suffix};
    if (accept(";") && !rest_.empty()) {
      const Affixes negative = read_half().positive;
      if (negative.prefix != pattern.positive.prefix || negative.suffix != pattern.positive.suffix) {
        pattern.negative = negative;
      }
    }
    check(rest_.empty());
    return pattern;
  }

 private:
  void check(bool condition) const {
    if (!condition) {
      throw execution_error(fmt::format("Invalid number pattern '{}'", text_));
    }
  }

  bool accept(std::string_view text) {
    const bool found = rest_.starts_with(text);
    rest_.remove_prefix(found ? text.size() : 0);
    return found;
  }

  std::string_view take_run(std::string_view characters) {
    const std::string_view run = rest_.substr(0, rest_.find_first_not_of(characters));
    rest_.remove_prefix(run.size());
    return run;
  }

  NumberPattern read_half() {
    NumberPattern pattern;
    pattern.positive.prefix = read_affix(pattern);
    read_digits(pattern);
    if (accept("E")) {
      pattern.exponent_digits = take_run("0").size();
      check(pattern.exponent_digits > 0);
    }
    pattern.positive.suffix = read_affix(pattern);
    return pattern;
  }

  std::string read_affix(NumberPattern& pattern) {
    std::string affix;
    bool quoted = false;
    while (!rest_.empty() && (quoted || (rest_[0] != ';' && number_pattern_characters.find(rest_[0]) ==
                                                                std::string_view::npos))) {
      if (accept("''")) {
        affix += '\'';
      } else if (accept("'")) {
        quoted = !quoted;
      } else if (!quoted && accept("\u00A4")) {
        affix += accept("\u00A4") ? "USD" : "$";
      } else {
        if (!quoted && (rest_[0] == '%' || rest_.starts_with("\u2030"))) {
          check(pattern.shift == 0);
          pattern.shift = rest_[0] == '%' ? 2 : 3;
        }
        affix += rest_[0];
        rest_.remove_prefix(1);
      }
    }
    check(!quoted);
    return affix;
  }

  void read_digits(NumberPattern& pattern) {
    const std::string_view whole = take_run("#0,");
    const bool has_point = accept(".");
    const std::string_view fraction = take_run("#0");
    const int64_t zeros = std::ranges::count(whole, '0');
    check(whole.find('#', whole.find('0')) == std::string_view::npos && !whole.ends_with(',') &&
          fraction.find('0', fraction.find('#')) == std::string_view::npos);
    const size_t comma = whole.rfind(',');
    pattern.group_size = comma == std::string_view::npos ? 0 : static_cast<int64_t>(whole.size() - comma - 1);
    pattern.least_integer_digits = zeros;
    pattern.most_integer_digits = zeros + std::ranges::count(whole, '#');
    pattern.least_places = std::ranges::count(fraction, '0');
    pattern.most_places = static_cast<int64_t>(fraction.size());
    pattern.always_shows_point = has_point && (whole.empty() || fraction.empty());
    // Java reads `#.##` as `0.##`, and `.##` as `.0#`.
    if (has_point && zeros == 0 && pattern.least_places == 0) {
      (whole.empty() ? pattern.least_places : pattern.least_integer_digits) = 1;
    }
  }

  std::string_view text_;
  std::string_view rest_;
};

/// A number to format. A double's digits are its shortest, but a tie among them is settled by its binary
/// value.
struct FormattedNumber {
  Digits digits;
  std::optional<double> binary;

  void round(int64_t places) {
    if (binary && digits.places() == places + 1 && digits.digits.ends_with('5')) {
      digits = Digits::exact(*binary);
    }
    digits.round(places, Rounding::half_even);
  }
};

void append_plain(std::string& out, const Digits& number, const NumberPattern& pattern) {
  const int64_t places = std::max(number.places(), pattern.least_places);
  const int64_t width = std::max({number.point, pattern.least_integer_digits, int64_t{places == 0 ? 1 : 0}});
  for (int64_t left = width; left > 0; --left) {
    out += number.at(number.point - left);
    if (pattern.group_size > 0 && left > 1 && (left - 1) % pattern.group_size == 0) {
      out += ',';
    }
  }
  if (places > 0 || pattern.always_shows_point) {
    out += '.';
  }
  for (int64_t i = 0; i < places; ++i) {
    out += number.at(number.point + i);
  }
}

void append_scientific(std::string& out, FormattedNumber number, NumberPattern pattern) {
  number.round(std::max<int64_t>(pattern.most_integer_digits + pattern.most_places, 1) - number.digits.point);
  Digits& digits = number.digits;
  const int64_t step = pattern.most_integer_digits;
  const int64_t least_digits = pattern.least_integer_digits + pattern.least_places;
  int64_t exponent = digits.point - pattern.least_integer_digits;
  if (step > 1 && step > pattern.least_integer_digits) {
    exponent = floor_divide(digits.point - 1, step) * step;
    pattern.least_integer_digits = 1;
  }
  exponent = digits.digits.empty() ? 0 : exponent;
  digits.point -= exponent;
  pattern.least_places =
      std::max<int64_t>(least_digits - std::max(digits.point, pattern.least_integer_digits), 0);
  pattern.group_size = 0;
  append_plain(out, digits, pattern);
  out += fmt::format("E{}{:0{}}", exponent < 0 ? "-" : "", std::abs(exponent), pattern.exponent_digits);
}

void append_number(std::string& out, FormattedNumber number, const NumberPattern& pattern) {
  const Affixes& affixes = number.digits.negative ? pattern.negative : pattern.positive;
  out += affixes.prefix;
  if (number.binary && std::isinf(*number.binary)) {
    out += "\u221E";
  } else if (pattern.exponent_digits > 0) {
    append_scientific(out, std::move(number), pattern);
  } else {
    number.round(pattern.most_places);
    append_plain(out, number.digits, pattern);
  }
  out += affixes.suffix;
}

void append_formatted(std::string& out, const Value& value, const Type& type, const NumberPattern& pattern) {
  if (!type.is_floating()) {
    const Int128 unscaled = type.is_integral() ? value.as_int64() : value.as_int128();
    append_number(out, {Digits::of({unscaled, type.scale() - pattern.shift})}, pattern);
    return;
  }
  const double real = value.as_double() * static_cast<double>(power_of_ten(pattern.shift));
  if (std::isnan(real)) {
    out += "\uFFFD";  // Java 8's symbol for NaN
  } else {
    append_number(out, {std::isinf(real) ? Digits{real < 0} : Digits::shortest(real), real}, pattern);
  }
}

BoundScalar bind_format_number(const CallSite& site) {
  require_argument_count(site, 2);
  const Type& given = site.arguments[0]->type;
  if (given.is_text()) {
    throw argument_type_error(site, 0, "a number");
  }
  const Type type = numeric_parameter(site, 0);
  const bool has_pattern = site.arguments[1]->type.is_text();
  if (!has_pattern && !can_pass_as(site.arguments[1]->type, TypeKind::bigint)) {
    throw argument_type_error(site, 1, "an integer or a pattern");
  }
  ValueBody body = [type, has_pattern, last = Value(),
                    pattern = NumberPattern()](std::span<const Value> values) mutable {
    if (!has_pattern) {
      pattern.least_places = pattern.most_places = std::min(values[1].as_int64(), most_fraction_digits);
    } else if (values[1] != last) {
      pattern = NumberPatternReader(values[1].as_string()).read();
      last = values[1];
    }
    if (pattern.most_places < 0) {
      throw execution_error("format_number cannot show a negative number of places");
    }
    std::string out;
    append_formatted(out, values[0], type, pattern);
    return Value(std::move(out));
  };
  return {{type, has_pattern ? TypeKind::string : TypeKind::bigint},
          TypeKind::string,
          value_kernel(TypeKind::string, std::move(body))};
}

}  // namespace

void add_format_number(FunctionRegistry& registry) {
  add_strict(
      registry,
      {{"format_number"},
       "format_number(x, places), format_number(x, pattern)",
       "The number with commas between thousands and `places` decimal places, or by a pattern of Java's "
       "`DecimalFormat`. A half goes to the even neighbour."},
      bind_format_number);
}

}  // namespace hq
