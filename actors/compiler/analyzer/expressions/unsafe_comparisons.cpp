#include "actors/compiler/analyzer/expressions/unsafe_comparisons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "actors/compiler/analyzer/strict_mode.hpp"

namespace hq {
namespace {

constexpr std::array<std::string_view, 9> comparisons = {"=",  "<>",  "<",  "<=",     ">",
                                                         ">=", "<=>", "in", "between"};
constexpr std::string_view type_check = "hive.strict.checks.type.safety";
// A double tells apart all integers of this many digits.
constexpr size_t exact_digits = 15;

bool is_short_constant(const Expr& expr) {
  if (!expr.is_constant()) {
    return false;
  }
  if (expr.value.is_null()) {
    return true;
  }
  if (expr.type.is_floating()) {
    return std::abs(expr.value.as_double()) < std::pow(10.0, exact_digits);
  }
  const std::string text =
      expr.type.is_text() ? expr.value.as_string() : std::to_string(expr.value.as_int64());
  return text.size() <= exact_digits;
}

bool is_refused(std::string_view function, const Expr& number, const Expr& other, const Settings& settings) {
  const bool checked = function != "in" && function != "between" &&
                       (other.type.is(TypeKind::string) || other.type.is(TypeKind::float64));
  if (!checked || !is_strict(settings, type_check)) {
    return false;
  }
  if (number.is_constant() && other.is_constant() && !settings.text("hive.mapred.mode").empty()) {
    return true;
  }
  // Hive gives a constant the type of the column that it is compared with.
  return !is_short_constant(number) && !is_short_constant(other);
}

void check_pair(std::string_view function, const Expr& number, const Expr& other, SourceRange range,
                const Environment& environment) {
  if (!number.type.is(TypeKind::bigint)) {
    return;
  }
  if (is_refused(function, number, other, environment.analysis.settings())) {
    throw strict_error(fmt::format("Comparing a bigint with a {}", other.type.name()), type_check,
                       "Cast one side to the other's type", range);
  }
  if (other.type.is_text() && !is_short_constant(number) && !is_short_constant(other)) {
    environment.warn(
        "A bigint and a string are compared as doubles, so different long numbers can be equal; "
        "cast one side to the other's type",
        range);
  }
}

}  // namespace

void check_comparison(std::string_view function, std::span<const ExprPtr> arguments, SourceRange range,
                      const Environment& environment) {
  if (std::find(comparisons.begin(), comparisons.end(), function) == comparisons.end()) {
    return;
  }
  for (size_t i = 1; i < arguments.size(); ++i) {
    check_pair(function, *arguments[0], *arguments[i], range, environment);
    check_pair(function, *arguments[i], *arguments[0], range, environment);
  }
}

}  // namespace hq
